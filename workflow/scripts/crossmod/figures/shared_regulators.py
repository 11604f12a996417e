"""Regulators shared by two genes, for each pair of modules (OrthoClust's Figure S3)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from crossmod.figures.style import GREY, SHADES, new_figure, say_empty
from crossmod.figures.wording import p_text

MOST_TICKS = 10


def draw(shared_regulators: pd.DataFrame, regulator_summary: pd.DataFrame) -> Figure:
    columns = min(3, len(regulator_summary))
    rows = -(-len(regulator_summary) // columns)
    figure = new_figure(4.1 * columns, 3.6 * rows)
    for at, test in enumerate(regulator_summary.itertuples(), start=1):
        axes = figure.add_subplot(rows, columns, at)
        if test.modules < 2 or not test.edges:
            say_empty(axes, f"{test.species}: under two modules, or no targets in them")
            continue
        _draw_pairs(figure, axes, shared_regulators[shared_regulators["species"] == test.species])
        axes.set_title(f"{test.species}: {test.fold:.2f}-fold within, {p_text(test.p_value)}")
    return figure


def _draw_pairs(figure: Figure, axes: Axes, pairs: pd.DataFrame) -> None:
    upper = pairs.pivot_table("shared", index="module_a", columns="module_b")
    square = upper.combine_first(upper.T)
    image = axes.imshow(square, cmap=SHADES, vmin=0, interpolation="nearest")
    ticks = np.arange(0, len(square), -(-len(square) // MOST_TICKS))
    axes.set_xticks(ticks, square.columns[ticks])
    axes.set_yticks(ticks, square.index[ticks])
    # Grey shows through where a module has one gene of the species, and so no pair.
    axes.set(xlabel="Module", ylabel="Module", facecolor=GREY)
    figure.colorbar(image, ax=axes, shrink=0.8, label="Mean regulators shared by two genes")
