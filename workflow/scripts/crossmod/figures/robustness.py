"""The overlap of consensus modules, by the runs behind them (OrthoClust's Figure S6)."""

import pandas as pd
from matplotlib.figure import Figure

from crossmod.figures.style import new_figure


def draw(robustness: pd.DataFrame) -> Figure:
    figure = new_figure(4.6, 3.6)
    axes = figure.subplots()
    reference = f"with a consensus of {robustness['reference_runs'].iloc[0]}"
    lines = {
        "between trials": ("o-", "between independent trials"),
        "nested reference": ("s--", f"{reference} runs that include the trial's"),
        "independent reference": ("^:", f"{reference} other runs"),
    }
    for comparison, (style, label) in lines.items():
        rows = robustness[robustness["comparison"] == comparison]
        axes.errorbar("runs", "overlap", "sd", data=rows, fmt=style, capsize=2, label=label)
    runs = robustness["runs"].unique()
    axes.set(xscale="log", ylim=(0, 1.03), xlabel="Runs in a trial, R")
    axes.set_ylabel("Overlap of gene pairs, mean ± SD")
    axes.set_xticks(runs, map(str, runs))
    axes.minorticks_off()
    figure.legend(loc="outside upper center")
    return figure
