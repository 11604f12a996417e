# What the rules of ../papers.smk call.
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
