# Needs all of a study's results. Makes report.html, and the summary for the terminal.
import json

from crossmod.report.terminal import show_at_end


def settings_as_text(wildcards):
    """Snakemake copies params into a script of its report, which a user's `</script>` would end."""
    return json.dumps(study_of(wildcards)).replace("<", r"\u003c")


def reported_files(wildcards):
    show_at_end(Path(RESULTS, wildcards.study))
    outputs = [path for job in JOBS[wildcards.study] for path in job.outputs]
    return result_files(wildcards.study, ["input_summary.tsv", "work/dataset.pickle", *outputs])


def page_code(script, *modules):
    page = sorted(module_path("report.page").with_name("web").glob("*.*"))
    return lambda wildcards: [code(script, *modules)(wildcards), fingerprint(*page)]


rule write_report:
    """Write the one page that holds a study's results, and remove those that it no longer has."""
    input:
        reported_files,
    output:
        page=report(
            "<results>/{study}/report.html", category="{study}", labels={"Result": "Report"}
        ),
        summary="<results>/{study}/work/summary.json",
    log:
        "<logs>/{study}/write_report.log",
    benchmark:
        "<logs>/{study}/write_report.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 4),
        runtime=scaled(10, 0.1),
    params:
        settings=settings_as_text,
        code=page_code("write_report.py"),
    script:
        "../scripts/write_report.py"
