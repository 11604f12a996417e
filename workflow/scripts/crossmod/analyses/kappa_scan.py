"""What the coupling trades: each network's modularity against agreement (OrthoClust's Figure 5)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from crossmod.analyses.declaration import Analysis, Result, RunSet
from crossmod.analyses.inputs import Inputs
from crossmod.orthoclust.consensus import consensus
from crossmod.orthoclust.cost import species_modularity
from crossmod.report.style import BLACK, new_figure
from crossmod.sets.gene_sets import EXPERIMENTAL
from crossmod.sets.go_modularity import consensus_labels, go_modularity
from crossmod.sets.metagenes import metagene_groups
from crossmod.sets.similarity import gene_vectors

ANALYSIS = Analysis(
    "Checks",
    when=lambda study: (
        study.asks("kappa_scan") or (study.get("kappa") == "auto" and "modules" not in study)
    ),
    of_modules=False,
    alone=True,
    uses=["enrichment", "metagenes"],
    settings=["kappas", "signed", "threshold", "min_size", "go"],
    runs=lambda study: {str(kappa): RunSet({"kappa": kappa}) for kappa in study["kappas"]},
    tables={
        "kappa_scan": Result(
            "Values of the kappa scan",
            "Each measure at each κ, over single runs and for their consensus.",
            {
                "kappa": "The pull between orthologs.",
                "measure": "What is measured.",
                "group": "On which network, pairs or evidence.",
                "mean": "Over single runs.",
                "sd": "Their standard deviation.",
                "consensus": "The value for the runs' consensus.",
                "peak": "Whether GO modularity is highest here.",
            },
        )
    },
    figures={
        "kappa_scan": Result(
            "Effect of the coupling constant",
            "The annealing repeated at several values of κ, the pull between orthologs. A higher "
            "κ keeps more orthologs together at the cost of each network's modularity. Values are "
            "given for single runs (mean and SD) and for their consensus.",
        )
    },
)
Labels = NDArray[np.integer]
# From labels of runs by genes, to a value for each run under each (measure, group).
Scorer = Callable[[Labels], dict[tuple[str, str], NDArray[np.float64]]]
AXIS_LABELS = {
    "network modularity": "Modularity of the species' network",
    "kept together": "Share of pairs in one module",
    "GO modularity": "Modularity of the GO similarity network",
}


def run(inputs: Inputs) -> dict[str, Any]:
    study, graph = inputs.study, inputs.graph
    pairs: dict[str, Labels] = {"input orthologs": graph.orthologs}
    if metagenes := inputs.read("metagenes"):
        pairs |= metagene_groups(metagenes, inputs.genes, graph.orthologs)
    scorers = [
        network_scorer(
            inputs.dataset.groups, partial(species_modularity, graph, signed=study["signed"])
        ),
        pair_scorer(pairs),
    ]
    if (annotated := inputs.go_by_gene()) is not None:
        scorers.append(go_scorer(annotated))
    runs = (inputs.runs(str(kappa)).labels for kappa in study["kappas"])
    agree = partial(consensus, threshold=study["threshold"], min_size=study["min_size"])
    return {
        "kappa_scan": scan_kappa(study["kappas"], runs, lambda labels: agree(labels)[0], scorers)
    }


def network_scorer(species: Sequence[str], modularity: Callable[[Labels], ArrayLike]) -> Scorer:
    """Score each species' network, where `modularity` gives them all for one run."""
    names = [("network modularity", name) for name in species]
    return lambda runs: dict(zip(names, np.array(list(map(modularity, runs))).T, strict=True))


def go_scorer(annotated: sparse.csr_array) -> Scorer:
    """Score GO modularity, also without the annotation that was itself inferred from homology."""
    evidence = {"all evidence": annotated, "experimental evidence": annotated >= EXPERIMENTAL}
    vectors = {name: gene_vectors(matrix) for name, matrix in evidence.items() if matrix.nnz}
    return lambda runs: {
        ("GO modularity", name): go_modularity(own, runs) for name, own in vectors.items()
    }


def scan_kappa(
    kappas: Sequence[float],
    runs_at_each: Iterable[Labels],
    modules_of: Callable[[Labels], Labels],
    scorers: Sequence[Scorer],
) -> pd.DataFrame:
    """Give each score's mean and spread over a kappa's runs, and its value for their consensus."""
    rows = []
    for kappa, runs in zip(kappas, runs_at_each, strict=True):
        with_consensus = np.vstack([runs, consensus_labels(modules_of(runs))])
        for score in scorers:
            for name, values in score(with_consensus).items():
                of_runs = pd.Series(values[:-1])
                rows.append((kappa, *name, of_runs.mean(), of_runs.std(), values[-1]))
    columns = ["kappa", "measure", "group", "mean", "sd", "consensus"]
    return mark_peaks(pd.DataFrame(rows, columns=columns))


def mark_peaks(scan: pd.DataFrame) -> pd.DataFrame:
    """Mark where each GO modularity of the consensus is highest; ties go to the lower kappa."""
    scan = scan.sort_values("kappa", kind="stable", ignore_index=True)
    scored = scan[(scan["measure"] == "GO modularity") & scan["consensus"].notna()]
    return scan.assign(peak=scan.index.isin(scored.groupby("group")["consensus"].idxmax()))


def pair_scorer(groups: Mapping[str, Labels]) -> Scorer:
    """Score the share of pairs kept together."""
    return lambda runs: {
        ("kept together", name): (runs[:, pairs[:, 0]] == runs[:, pairs[:, 1]]).mean(axis=1)
        for name, pairs in groups.items()
        if len(pairs)
    }


def draw_kappa_scan(kappa_scan: pd.DataFrame) -> Figure:
    measures = list(kappa_scan.groupby("measure", sort=False))
    figure = new_figure(3.4 * len(measures), 4)
    for axes, (measure, rows) in zip(figure.subplots(1, len(measures)), measures, strict=True):
        for group, own in rows.groupby("group", sort=False):
            runs = axes.errorbar("kappa", "mean", "sd", data=own, fmt="o-", capsize=2, label=group)
            colour = runs[0].get_color()
            axes.plot(own["kappa"], own["consensus"], "s--", color=colour, mfc="white")
            peak = own[own["peak"]]
            axes.plot(peak["kappa"], peak["consensus"], "*", color=colour, markersize=12)
        axes.set(xlabel="Coupling constant κ", ylabel=AXIS_LABELS[measure])
        columns = 1 + rows["group"].nunique() // 4
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderaxespad=0.2)
    key = [
        Line2D([], [], color=BLACK, marker="o", label="single runs, mean ± SD"),
        Line2D([], [], color=BLACK, marker="s", ls="--", mfc="white", label="consensus modules"),
        Line2D([], [], color=BLACK, marker="*", ls="", markersize=10, label="peak"),
    ]
    figure.legend(
        handles=key[: 2 + int(kappa_scan["peak"].any())], loc="outside lower center", ncols=3
    )
    return figure
