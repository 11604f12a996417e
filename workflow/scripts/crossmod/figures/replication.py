"""Modules' edges in other data against random gene sets, as in the C3D paper's Figure S3."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from crossmod.figures.style import GREY, RED, empty_figure, new_figure
from crossmod.figures.wording import p_text

MOST_PANELS = 12
COLUMNS = 3
MOST_BARS = 60


def draw(replication: pd.DataFrame, replication_null: pd.DataFrame) -> Figure:
    shown = replication.sort_values(["p_value", "module"]).head(MOST_PANELS)
    columns, rows = min(COLUMNS, len(shown)), math.ceil(len(shown) / COLUMNS)
    if shown.empty:
        return empty_figure("No module to replicate")
    figure = new_figure(max(2.7 * columns, 4), 1.9 * rows + 0.6)
    nulls = replication_null.groupby(["module", "dataset"])
    for at, test in enumerate(shown.to_dict("records"), start=1):
        axes = figure.add_subplot(rows, columns, at)
        _histogram(axes, nulls.get_group((test["module"], test["dataset"])), test["edges"])
        axes.set_title(
            f"Module {test['module']} in {test['dataset']}\n"
            f"genes {test['genes']:,}, edges {test['edges']:,}, {p_text(test['p_value'])}",
            fontsize=8.5,
        )
    title = "Each module (line) against random gene sets of its size (bars)"
    if len(shown) < len(replication):
        title += f": the {len(shown)} lowest P of {len(replication)}"
    figure.suptitle(title, fontsize=9.5)
    figure.supxlabel("Significant partial correlations within the set", fontsize=8.5)
    figure.supylabel("Random gene sets", fontsize=8.5)
    return figure


def _histogram(axes: Axes, null: pd.DataFrame, observed: int) -> None:
    low, high = min(null["edges"].min(), observed), max(null["edges"].max(), observed, 3)
    step = math.ceil((high - low + 1) / MOST_BARS)
    bins = np.arange(low, high + step + 1, step) - 0.5
    axes.hist(null["edges"], bins.tolist(), weights=null["draws"], color=GREY)
    axes.axvline(observed, color=RED)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
