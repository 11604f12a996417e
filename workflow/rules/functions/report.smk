# What the rules of ../report.smk call.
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
