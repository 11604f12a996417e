# Needs the results of the papers' studies. Makes the scorecard, and the figures by their numbers.


include: "functions/papers.smk"


rule score_claims:
    """Set each published claim beside our value, with a verdict and the figure that it is about."""
    input:
        scored_results,
        ROOT.joinpath("resources", "published.tsv"),
        ROOT.joinpath("resources", "paper_figures.yaml"),
    output:
        "<results>/reproduction.tsv",
        "<results>/reproduction.md",
        report("<results>/reproduction.html", category="papers", labels={"Result": "Scorecard"}),
        "<results>/paper_figures/index.tsv",
    log:
        "<logs>/score_claims.log",
    benchmark:
        "<logs>/score_claims.tsv"
    localrule: True
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 5),
        runtime=scaled(10, 0.1),
    params:
        function="papers.reproduction:run",
        options={},
        code=page_code("run_step.py", "papers.reproduction"),
    script:
        "../scripts/run_step.py"


rule papers:
    """Both papers' analyses, from pinned downloads."""
    input:
        reports_of(PAPER_STUDIES),
        rules.simulation.input,
        rules.score_claims.output,
    localrule: True


rule archives:
    """The C3D paper's own rat and human data, from ArrayExpress and GEO."""
    input:
        reports_of(ARCHIVE_STUDIES),
        rules.score_claims.output,
    localrule: True
