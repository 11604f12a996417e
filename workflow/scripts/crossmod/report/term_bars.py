"""Bars of enriched terms, with their names written beside the axis."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from crossmod.report.wording import LOG_P, clipped, term_text

NAME_WIDTH = 3.2  # inches that a name can take, left of the axes


def draw_terms(
    axes: Axes, terms: pd.DataFrame, rows: ArrayLike, colours: str | Sequence[str]
) -> None:
    axes.barh(rows, -np.log10(terms["p_value"]), color=colours, height=0.7)
    axes.set(xlabel=LOG_P, yticks=[])
    # As plain text, which draws several times as fast as tick labels.
    margin = axes.get_yaxis_transform()
    for row, name in zip(np.asarray(rows), terms["name"], strict=True):
        text = clipped(term_text(name), 50 if term_text(name).isupper() else 60)
        axes.text(-0.02, row, text, transform=margin, ha="right", va="center", fontsize=7)
