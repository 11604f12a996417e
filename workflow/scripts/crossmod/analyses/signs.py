"""The modules of signed networks beside those of unsigned ones."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy import sparse

from crossmod.analyses.declaration import SEARCH_KEYS, Analysis, Result, RunSet, held_out
from crossmod.analyses.inputs import Inputs
from crossmod.analyses.sizes import module_counts
from crossmod.analyses.species_modules import find_modules
from crossmod.report.style import BLUE, ORANGE, new_figure, seaborn
from crossmod.sets.agreement import overlap
from crossmod.sets.go_modularity import consensus_labels, go_modularity
from crossmod.sets.similarity import gene_vectors

ANALYSIS = Analysis(
    "Checks",
    when=lambda study: study.asks("signs"),
    of_modules=False,
    alone=True,
    uses=["enrichment"],
    settings=["go", *SEARCH_KEYS],
    needs=["kappa_choice"],
    runs=lambda _study: {
        "signed": RunSet({"signed": True}),
        "unsigned": RunSet({"signed": False}),
        "signed held out": held_out(signed=True),
        "unsigned held out": held_out(signed=False),
    },
    tables={"signs": Result("Signs")},
    figures={
        "signs": Result(
            "Signed and unsigned networks",
            "The modules when negative edges push genes apart (signed), and when they count as "
            "positive ones (unsigned), at the same κ.",
        )
    },
)
PANELS = {
    "modules": ("Modules", "{:,.0f}"),
    "covered": ("Share of genes in a module", "{:.2f}"),
    "positive_share": ("Share of positive edges in modules", "{:.2f}"),
    "negative_share": ("Share of negative edges in modules", "{:.2g}"),
    "go_modularity": ("GO modularity", "{:.3g}"),
}


def run(inputs: Inputs) -> dict[str, Any]:
    graph, annotated, rows, modules = inputs.graph, inputs.go_by_gene(), [], []
    for name in ("signed", "unsigned"):
        found = find_modules(inputs, name, f"{name} held out", signed=name == "signed")
        modules.append(found.modules["module"].to_numpy())
        scores = score_signs(modules[-1], graph.edges, graph.edge_weights, annotated)
        rows.append({"networks": name, **module_counts(found.summary, modules[-1]), **scores})
    return {"signs": pd.DataFrame(rows).assign(overlap=overlap(*modules))}


def score_signs(
    modules: NDArray[np.integer],
    edges: NDArray[np.integer],
    weights: NDArray[np.float64],
    annotated: sparse.csr_array | None,
) -> dict[str, float]:
    """Count the edges of each sign that lie inside a module, and score the modules by GO."""
    labels = consensus_labels(modules)
    inside = labels[edges[:, 0]] == labels[edges[:, 1]]
    scores: dict[str, float] = {}
    for sign, chosen in {"positive": weights > 0, "negative": weights < 0}.items():
        scores[f"{sign}_edges"] = int(chosen.sum())
        scores[f"{sign}_inside"] = int(inside[chosen].sum())
        scores[f"{sign}_share"] = inside[chosen].mean() if chosen.any() else np.nan
    return scores | {
        "go_modularity": np.nan
        if annotated is None
        else go_modularity(gene_vectors(annotated), labels[None])[0]
    }


def draw_signs(signs: pd.DataFrame) -> Figure:
    shown = signs[list(PANELS)].dropna(axis=1, how="all").columns
    figure = new_figure(2 * len(shown), 3.3)
    for axes, column in zip(figure.subplots(1, len(shown)), shown, strict=True):
        label, number = PANELS[column]
        seaborn().barplot(
            signs,
            x="networks",
            y=column,
            hue="networks",
            palette=[BLUE, ORANGE],
            saturation=1,
            ax=axes,
        )
        for bars in axes.containers:
            axes.bar_label(bars, fmt=number, padding=2)
        axes.set(xlabel="Networks", ylabel=label, ymargin=0.1)
    if pd.notna(shared := signs["overlap"].iloc[0]):
        figure.suptitle(f"The two sets of modules overlap by {shared:.0%}")
    return figure
