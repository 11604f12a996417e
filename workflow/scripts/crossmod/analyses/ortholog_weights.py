"""Many-to-many ortholog groups with and without weights (OrthoClust's Figure S4)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from crossmod.analyses.declaration import Analysis, Result, RunSet
from crossmod.analyses.inputs import Inputs
from crossmod.report.style import empty_figure, new_figure

ANALYSIS = Analysis(
    "Checks",
    when=lambda study: study.asks("ortholog_weights"),
    of_modules=False,
    alone=True,
    runs=lambda _study: {"weighted": RunSet(), "unweighted": RunSet({"weighted_orthologs": False})},
    tables={"ortholog_weights": Result("Many-to-many orthologs")},
    figures={
        "ortholog_weights": Result(
            "Many-to-many orthologs",
            "How often groups of many-to-many orthologs are split between modules, by the size of "
            "the group, with pairs weighted by their genes' numbers of orthologs and with all "
            "weighing 1.",
        )
    },
)
Labels = NDArray[np.integer]
SIZE_CLASSES = {
    "4-5": (4, 5),
    "6-10": (6, 10),
    "11-20": (11, 20),
    "21-40": (21, 40),
    "over 40": (41, np.inf),
    "all": (4, np.inf),
}
AXIS_LABELS = {
    "split": "Share of groups that are split",
    "modules": "Modules that a group lies in",
}


def run(inputs: Inputs) -> dict[str, Any]:
    groups = many_to_many_groups(inputs.graph.species, inputs.graph.orthologs)
    runs = {name: inputs.runs(name).labels for name in ("weighted", "unweighted")}
    return {"ortholog_weights": resolve_groups(groups, runs)}


def many_to_many_groups(species: Labels, orthologs: Labels) -> Labels:
    """Number the components of the ortholog pairs that have several genes in two or more species.

    Groups count from 0. Other genes get -1.
    """
    links = sparse.coo_array((np.ones(len(orthologs)), tuple(orthologs.T)), (len(species),) * 2)
    count, component = connected_components(links, directed=False)
    genes = np.zeros((count, species.max() + 1), np.int64)
    np.add.at(genes, (component, species), 1)
    is_many = (genes > 1).sum(axis=1) > 1
    return np.where(is_many, is_many.cumsum() - 1, -1)[component]


def modules_per_group(groups: Labels, labels: Labels) -> Labels:
    """Count the different labels in each group."""
    span = int(labels.max()) + 1
    return np.bincount(np.unique((groups.astype(np.int64) * span + labels)[groups >= 0]) // span)


def resolve_groups(groups: Labels, runs: Mapping[str, Labels]) -> pd.DataFrame:
    """Give, by weighting and group size, the share of groups split and their mean modules.

    Both are means over single runs. A consensus leaves unsteady genes in no module, which would
    pass for a split.
    """
    sizes = np.bincount(groups[groups >= 0])
    rows = []
    for weighting, own in runs.items():
        counts = np.array([modules_per_group(groups, labels) for labels in own])
        for name, (least, most) in SIZE_CLASSES.items():
            chosen = counts[:, (least <= sizes) & (sizes <= most)]
            if chosen.size:
                split = pd.Series((chosen > 1).mean(axis=1))
                modules = pd.Series(chosen.mean(axis=1))
                spreads = (split.mean(), split.std(), modules.mean(), modules.std())
                rows.append((weighting, name, chosen.shape[1], *spreads))
    columns = ["weighting", "group_size", "groups", "split", "split_sd", "modules", "modules_sd"]
    return pd.DataFrame(rows, columns=columns)


def draw_ortholog_weights(ortholog_weights: pd.DataFrame) -> Figure:
    if ortholog_weights.empty:
        return empty_figure("No many-to-many orthologs")
    figure = new_figure(7.6, 3.4)
    panels = figure.subplots(1, 2)
    for axes, (column, label) in zip(panels, AXIS_LABELS.items(), strict=True):
        weightings = ortholog_weights.groupby("weighting", sort=False)
        for shift, (name, rows) in zip((-0.2, 0.2), weightings, strict=True):
            places = [place + shift for place in range(len(rows))]
            axes.bar(places, rows[column], 0.4, yerr=rows[f"{column}_sd"], capsize=2, label=name)
        axes.set_xticks(
            range(len(rows)), rows["group_size"] + "\n(" + rows["groups"].astype(str) + ")"
        )
        axes.set(xlabel="Genes in a many-to-many group (number of groups)", ylabel=label)
        axes.set_ylim(bottom=0)
    figure.legend(
        *panels[0].get_legend_handles_labels(),
        title="Ortholog pairs; mean ± SD over runs",
        loc="outside upper center",
        ncols=2,
    )
    return figure
