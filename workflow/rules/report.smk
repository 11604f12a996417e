# Needs all of a study's results. Makes report.html, and the summary for the terminal.


include: "functions/report.smk"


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
