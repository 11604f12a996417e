"""The figures of C3D's simulation study: its Figures 2, 3, S1, S2 and S4."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from crossmod.report.style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    SKY,
    house_style,
    new_figure,
    save,
)
from crossmod.report.wording import percent_tick
from crossmod.store import read_tsv

METHOD_COLOURS = {"C3D paper": BLUE, "C3D refined": GREEN, "WGCNA": ORANGE, "DiffCoEx": PURPLE}
STYLES = [("o", "-"), ("s", "--"), ("^", ":"), ("v", "-.")]
MEASURES = {"tpr": "True positive rate", "fpr": "False positive rate", "f1": "F1"}
DODGE = 0.005


def run(inputs: list[str], outputs: list[str], *, figure: str) -> None:
    drawers = {
        "patterns": draw_patterns,
        "recovery": lambda table: draw_recovery(table[table["samples"] == table["samples"].max()]),
        "recovery_few_samples": lambda table: draw_recovery(
            table[table["samples"] == table["samples"].min()]
        ),
        "eigenvectors": draw_eigenvectors,
        "run_times": draw_run_times,
    }
    with house_style():
        save(drawers[figure](read_tsv(inputs[0])), outputs, footnote="Simulated data.")


def draw_patterns(patterns: pd.DataFrame) -> Figure:
    conditions = sorted(patterns["condition"].unique())
    figure = new_figure(10, 3)
    spacing = {"wspace": 0.06}
    panels = figure.subplots(1, patterns["pattern"].nunique(), sharey=True, gridspec_kw=spacing)
    for axes, (pattern, rows) in zip(panels, patterns.groupby("pattern", sort=False), strict=True):
        first, last = rows["first"], rows["last"]
        at = rows["condition"].map(conditions.index)
        shared = last.min() - first.max() + 1
        bars = [
            axes.barh(at, last - first + 1, left=first - 1, color=SKY),
            axes.barh(at, shared, left=first.max() - 1, color=BLUE),
        ]
        for row in set(range(len(conditions))) - set(at):
            margin = axes.get_yaxis_transform()
            axes.text(0.02, row, "absent", color=GREY, va="center", transform=margin)
        union = last.max() - first.min() + 1
        axes.set_title(f"{str(pattern).capitalize()}: intersection {shared}, union {union}")
        axes.set_xlabel("Gene")
    panels[0].set_yticks(range(len(conditions)), conditions)
    panels[0].set_ylabel("Condition")
    panels[0].invert_yaxis()
    labels = ["in the union only", "in the intersection"]
    figure.legend(bars, labels, loc="outside lower center", ncols=2)
    return figure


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


def draw_eigenvectors(eigenvectors: pd.DataFrame) -> Figure:
    figure = new_figure(9, 3.3)
    panels = figure.subplots(1, eigenvectors["vector"].nunique(), sharey=True, squeeze=False)[0]
    for axes, (vector, rows) in zip(panels, eigenvectors.groupby("vector"), strict=True):
        for cluster, own in rows.groupby("cluster"):
            (line,) = axes.plot("error_variance", "median", "o-", data=own, label=cluster)
            band = own["error_variance"], own["lower"], own["upper"]
            axes.fill_between(*band, color=line.get_color(), alpha=0.2, linewidth=0)
        axes.set(title=f"Eigenvector {vector}", xlabel="Error variance", ylim=(0, 1.03))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].set_ylabel("|Correlation| with the cluster\n(median and IQR)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def draw_run_times(run_times: pd.DataFrame) -> Figure:
    run_times = run_times.rename(columns={"gene_count": "genes", "condition_count": "conditions"})
    figure = new_figure(10, 3.4)
    *curves, bars = figure.subplots(1, 3)
    for axes, varied, fixed in zip(
        curves, ["genes", "conditions"], ["conditions", "genes"], strict=True
    ):
        rows = run_times[run_times["series"] == varied]
        for method, own in rows.groupby("method"):
            axes.plot(own[varied], own["seconds"], "o-", color=METHOD_COLOURS[str(method)])
        axes.set(xlabel=varied.capitalize(), ylabel="CPU seconds", ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2.5, 5], integer=True))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_title(f"{rows[fixed].iloc[0]:,} {fixed}")

    rows = run_times[run_times["series"] == "methods"]
    seconds = rows.set_index(["genes", "method"])["seconds"].unstack()
    places, width = np.arange(len(seconds)), 0.9 / len(METHOD_COLOURS)
    for at, (method, colour) in enumerate(METHOD_COLOURS.items()):
        drawn = bars.bar(places + at * width, seconds[method], width, color=colour, label=method)
        bars.bar_label(drawn, fmt=lambda value: f"{float(f'{value:.2g}'):g}", fontsize=7)
    bars.set_xticks(places + (0.9 - width) / 2, [f"{genes:,}" for genes in seconds.index])
    bars.set(xlabel="Genes", ylabel="CPU seconds", yscale="log")
    bars.yaxis.set_major_formatter("{x:g}")
    bars.minorticks_off()
    bars.margins(y=0.1)
    bars.set_title(f"{rows['conditions'].iloc[0]} conditions")
    figure.legend(loc="outside lower center", ncols=len(METHOD_COLOURS))
    return figure
