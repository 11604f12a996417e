# Needs the results of the papers' studies. Makes the scorecard, and the figures by their numbers.
from crossmod.papers.design import ARCHIVE_STUDIES, PAPER_STUDIES, scored_files


def scored_results(wildcards):
    """List what the scorecard draws on, if this run's targets make it or an earlier run did."""
    targets = {str(target).rpartition("_")[2] for target in workflow.dag_settings.targets}
    studies = {"papers": [*PAPER_STUDIES, "simulation"], "archives": ARCHIVE_STUDIES}
    made = {name for target in targets & set(studies) for name in studies[target]}
    return [
        f"{RESULTS}/{path}"
        for path in scored_files()
        if Path(path).parts[0] in made or Path(RESULTS, path).exists()
    ]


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
