"""Run time against genes and conditions, and beside the baselines (C3D's Figure S2)."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from crossmod.figures.style import METHOD_COLOURS, new_figure


def draw(run_times: pd.DataFrame) -> Figure:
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
