"""How many annealing runs are enough (OrthoClust's Figure S6)."""

from functools import partial
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from crossmod.analyses.declaration import Analysis, Result, RunSet
from crossmod.analyses.inputs import Inputs
from crossmod.orthoclust.consensus import consensus
from crossmod.report.style import new_figure
from crossmod.sets.agreement import compare_trials

ANALYSIS = Analysis(
    "Checks",
    when=lambda study: study.asks("robustness"),
    of_modules=False,
    alone=True,
    settings=["robustness_runs", "threshold", "min_size"],
    runs=lambda study: {"pool": RunSet(total=4 * max(study["robustness_runs"]))},
    tables={"robustness": Result("Robustness")},
    figures={
        "robustness": Result(
            "Robustness to the number of runs",
            "The overlap of consensus modules made from a number of runs, with each other and "
            "with a reference made from many more. Overlap is the share of gene pairs that are "
            "together in both, of those that are together in either.",
        )
    },
)


def run(inputs: Inputs) -> dict[str, Any]:
    study = inputs.study
    agree = partial(consensus, threshold=study["threshold"], min_size=study["min_size"])
    return {
        "robustness": compare_trials(
            inputs.runs("pool").labels, study["robustness_runs"], lambda runs: agree(runs)[0]
        )
    }


def draw_robustness(robustness: pd.DataFrame) -> Figure:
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
