"""What the reproduction is made of. Light enough to import in the Snakefile."""

import csv
from functools import cache

import yaml

from crossmod.home import ROOT

PAPER_STUDIES = [
    *("worm_fly", "worm_fly_expression", "worm_fly_core", "worm_fly_human"),
    *("rat_tissues", "rat_tissues_paper", "human_brain", "human_brain_paper"),
]
ARCHIVE_STUDIES = ["rat_seven_tissues", "fetal_neocortex"]
# C3D's simulation study. Its patterns are in patterns.py.
SAMPLE_COUNTS, DENSITIES, C3D_REPLICATES = [30, 10], [0.1, 0.3, 0.5, 0.7], 20
MODES: dict[str, dict[str, dict]] = {
    "paper": {
        "MER 5%": {"error_rate": 0.05, "max_p": 0.001},
        "MER 20%": {"error_rate": 0.2, "max_p": 0.001},
    },
    "refined": {"defaults": {}},
}
# Each figure's table and caption.
SIMULATION_FIGURES = {
    "patterns": (
        "patterns",
        "The three patterns of clusters that the simulation plants, with the genes in their "
        "intersection and union.",
    ),
    "recovery": (
        "recovery",
        "How well each method recovers the planted patterns, against their density (mean and SD "
        "over replicates).",
    ),
    "recovery_few_samples": (
        "recovery",
        "How well each method recovers the planted patterns at the smallest number of samples.",
    ),
    "eigenvectors": (
        "eigenvectors",
        "The absolute correlation (median and IQR) of each leading eigenvector with clusters "
        "planted in three, two and one condition, against the error variance.",
    ),
    "run_times": (
        "run_times",
        "Run time against the numbers of genes and conditions, and beside the baselines.",
    ),
}


@cache
def claims() -> list[dict[str, str]]:
    with (ROOT / "resources/published.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def paper_figures() -> dict[str, list[str]]:
    """For each of the papers' figures, give ours that can stand for it, the best first."""
    listed = yaml.safe_load((ROOT / "resources/paper_figures.yaml").read_bytes())
    return {name: own if isinstance(own, list) else [own] for name, own in listed.items()}


def scored_files() -> list[str]:
    """Give the results that the scorecard draws on. Module pages go by their index."""
    figures = [
        source.partition("#")[0] for sources in paper_figures().values() for source in sources
    ]
    files = [f"{path}/index.tsv" if path.endswith("modules") else f"{path}.png" for path in figures]
    return sorted({*files, *(claim["table"] for claim in claims())})
