"""The paper's heat bath beside the multilevel optimiser."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter
from numpy.typing import NDArray
from scipy import sparse

from crossmod.analyses.declaration import Analysis, Result, RunSet
from crossmod.analyses.inputs import Inputs
from crossmod.frames import stack
from crossmod.report.style import new_figure
from crossmod.sets.go_modularity import go_modularity
from crossmod.sets.similarity import gene_vectors

ANALYSIS = Analysis(
    "Checks",
    when=lambda study: study.asks("optimizers"),
    of_modules=False,
    alone=True,
    uses=["enrichment"],
    settings=["go"],
    runs=lambda study: {
        "multilevel": RunSet({"optimizer": "multilevel"}),
        "heat_bath": RunSet({"optimizer": "heat_bath", "sweeps": study["reference_sweeps"]}, 4, 1),
    },
    tables={"optimizers": Result("Optimisers"), "optimizer_runs": Result("Runs of each optimiser")},
    figures={
        "optimizers": Result(
            "Optimisers",
            "What runs of the published heat bath and of the multilevel optimiser reach, and "
            "their CPU time. Both minimise the same cost, so lower is better.",
        )
    },
)
AXIS_LABELS = {"cost": "Cost H (lower is better)", "go_modularity": "GO modularity"}


def run(inputs: Inputs) -> dict[str, Any]:
    annotated = inputs.go_by_gene()
    vectors = None if annotated is None else gene_vectors(annotated)
    scored = score_runs(
        {name: inputs.runs(name)._asdict() for name in ("multilevel", "heat_bath")}, vectors
    )
    return {"optimizer_runs": scored, "optimizers": summarise_runs(scored)}


def score_runs(
    runs: Mapping[str, Mapping[str, Any]], vectors: sparse.csr_array | None
) -> pd.DataFrame:
    """List each run, given the `labels`, `costs` and `seconds` of each optimiser's runs."""
    tables = {
        name: pd.DataFrame(
            {
                "run": range(len(own["labels"])),
                "cost": own["costs"],
                "cpu_seconds": own["seconds"],
                "modules": [len(np.unique(labels)) for labels in own["labels"]],
                "go_modularity": _go_scores(vectors, own["labels"]),
            }
        )
        for name, own in runs.items()
    }
    return stack(tables, "optimizer")


def summarise_runs(scored: pd.DataFrame) -> pd.DataFrame:
    """Give each optimiser's means over its runs, with their spread."""
    summary = scored.groupby("optimizer", sort=False).agg(
        runs=("run", "size"),
        cost=("cost", "mean"),
        cost_sd=("cost", "std"),
        best_cost=("cost", "min"),
        cpu_seconds=("cpu_seconds", "mean"),
        go_modularity=("go_modularity", "mean"),
        go_modularity_sd=("go_modularity", "std"),
    )
    return summary.reset_index()


def _go_scores(vectors: sparse.csr_array | None, runs: NDArray[np.integer]) -> NDArray[np.float64]:
    return np.full(len(runs), np.nan) if vectors is None else go_modularity(vectors, runs)


def draw_optimizers(optimizer_runs: pd.DataFrame) -> Figure:
    shown = [column for column in AXIS_LABELS if optimizer_runs[column].notna().any()]
    figure = new_figure(0.4 + 3.4 * len(shown), 3.3)
    panels = figure.subplots(1, len(shown), squeeze=False)[0]
    for axes, column in zip(panels, shown, strict=True):
        for name, runs in optimizer_runs.groupby("optimizer", sort=False):
            axes.semilogx(
                "cpu_seconds", column, "o", data=runs, alpha=0.7, label=f"{name}, {len(runs)} runs"
            )
        axes.set(xlabel="CPU time of a run (s)", ylabel=AXIS_LABELS[column])
        axes.set_xlim(
            optimizer_runs["cpu_seconds"].min() / 4, optimizer_runs["cpu_seconds"].max() * 4
        )
        axes.xaxis.set_major_formatter("{x:,g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.ticklabel_format(axis="y", useOffset=False)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure
