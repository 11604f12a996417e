"""Each method's recovery of the planted patterns, against their density (C3D's Figure 3)."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from crossmod.figures.style import METHOD_COLOURS, new_figure
from crossmod.figures.wording import percent_tick

STYLES = [("o", "-"), ("s", "--"), ("^", ":"), ("v", "-.")]
MEASURES = {"tpr": "True positive rate", "fpr": "False positive rate", "f1": "F1"}
DODGE = 0.005


def draw(recovery: pd.DataFrame) -> Figure:
    return draw_recovery(recovery[recovery["samples"] == recovery["samples"].max()])


def draw_recovery(rows: pd.DataFrame) -> Figure:
    """Draw one sample count: a column per target, a row per measure, a line per setting."""
    targets = list(rows["target"].unique())
    figure = new_figure(11.5, 7.6)
    grid = figure.subplots(len(MEASURES), len(targets), sharex=True, sharey="row", squeeze=False)
    keys = []
    for order, (method, colour) in enumerate(METHOD_COLOURS.items()):
        own = rows[rows["method"] == method]
        # A column of the legend: a heading, the settings, then blanks.
        column = [Line2D([], [], linestyle="", label=" ") for _ in range(len(STYLES) + 1)]
        column[0].set_label(f"{method}, replicates: {own['replicates'].max()}")
        for at, (setting, lines) in enumerate(own.groupby("setting")):
            marker, dashes = STYLES[at]
            look: dict[str, Any] = {"color": colour, "marker": marker, "ls": dashes, "lw": 1.2}
            look["mfc"] = "white" if at else colour
            column[at + 1] = Line2D([], [], label=str(setting), **look)
            # Side by side, so that equal values do not hide each other.
            shift = DODGE * (2 * min(order, 2) + at - 3)
            for target, line in lines.groupby("target"):
                for axes, measure in zip(grid[:, targets.index(target)], MEASURES, strict=True):
                    values = line["density"] + shift, line[measure], line[f"{measure}_sd"]
                    axes.errorbar(*values, elinewidth=0.6, **look)
        keys += column
    for axes, target in zip(grid[0], targets, strict=True):
        axes.set_title(target.capitalize())
    for axes, (measure, name) in zip(grid[:, 0], MEASURES.items(), strict=True):
        top = max(axes.get_ylim()[1], 0.01) if measure == "fpr" else 1.04
        axes.set(ylim=(-0.04 * top, top), ylabel=name)
    grid[1, 0].yaxis.set_major_formatter(percent_tick)
    for axes in grid[-1]:
        axes.set(xticks=sorted(rows["density"].unique()), xlabel="Cluster density")
    figure.suptitle(f"{rows['samples'].iloc[0]} samples per condition, mean ± SD over replicates")
    figure.align_ylabels()
    figure.legend(
        handles=keys,
        loc="outside lower center",
        ncols=len(METHOD_COLOURS),
        handlelength=3,
        borderpad=1.2,
    )
    return figure
