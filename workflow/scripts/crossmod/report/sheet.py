"""Figures laid out by hand, for many panels whose places a layout engine is slow to find."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox

from crossmod.report.wording import clipped


def new_sheet(width: float, height: float) -> tuple[Figure, Axes]:
    """Give a figure and blank axes that fill it, in inches from the top left."""
    figure = Figure(figsize=(width, height))
    sheet = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    sheet.set_axis_off()
    return figure, sheet


def add_panel(sheet: Axes, left: float, top: float, width: float, height: float) -> Axes:
    corners = [(left, top + height), (left + width, top)]
    box = Bbox(corners).transformed(sheet.transLimits)
    return sheet.figure.add_axes(box.bounds)


def write_key(sheet: Axes, key: Sequence[Artist], top: tuple[float, float], columns: int) -> None:
    """Hang a legend from this point of the sheet."""
    labels = [clipped(str(entry.get_label()), 26) for entry in key]
    look: Any = {"fontsize": 7, "handlelength": 1, "columnspacing": 1.2, "borderaxespad": 0}
    legend = Legend(sheet, key, labels, loc="upper center", ncols=columns, **look)
    legend.set_bbox_to_anchor(top, sheet.transData)
    sheet.figure.add_artist(legend)
