"""One look for every figure, in Okabe and Ito's colour-blind-safe palette."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from crossmod.report.fonts import cover_characters

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW, BLACK, GREY = "#CC79A7", "#56B4E9", "#F0E442", "#222222", "#999999"
DARK_GREY = "#666666"
PALETTE = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY, BLACK, YELLOW]
SHADES = LinearSegmentedColormap.from_list("shades", ["white", SKY, BLUE, "#00304B"])
KIND_COLOURS = {
    "common": BLUE,
    "conserved": BLUE,
    "differential": ORANGE,
    "specific": ORANGE,
    "undecided": GREY,
}
SLANTED: Any = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}

STYLE: Any = {
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9.5,
    "axes.titley": 1.0,  # or every pass measures all tick labels to place the title
    "figure.dpi": 200,
    "font.size": 8.5,
    "legend.frameon": False,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a $ in a user's name is a dollar sign
}
FORMATS: Any = {
    ".pdf": {"metadata": {"CreationDate": None}},  # the same tables give the same bytes
    ".png": {"pil_kwargs": {"compress_level": 3}},
}


def house_style() -> AbstractContextManager[None]:
    return matplotlib.rc_context(STYLE)


def seaborn() -> Any:
    """Load seaborn, which takes a second, only when something is drawn."""
    return import_module("seaborn")


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def empty_figure(message: str) -> Figure:
    figure = new_figure(5, 2)
    say_empty(figure.subplots(), message)
    return figure


def say_empty(axes: Axes, message: str) -> None:
    axes.text(0.5, 0.5, message, ha="center", va="center", color=GREY, transform=axes.transAxes)
    axes.set_axis_off()


def heat_map(
    axes: Axes, values: pd.DataFrame, marked: ArrayLike | None = None, every: int = 1, **look: Any
) -> None:
    """Draw a table with `every` so many of its labels, and a dot on the `marked` cells."""
    # Labelled here, since seaborn would lay out the whole figure for each label that it sets.
    look = {"cmap": SHADES, "xticklabels": False, "yticklabels": False} | look
    seaborn().heatmap(values, ax=axes, **look)
    for axis, labels in (axes.xaxis, values.columns), (axes.yaxis, values.index):
        named = np.flatnonzero(labels != "")[::every]
        axis.set_ticks(named + 0.5, labels[named].astype(str))
    if marked is not None:
        rows, columns = np.asarray(marked).nonzero()
        axes.scatter(
            columns + 0.5, rows + 0.5, s=18, color="white", edgecolor="black", linewidth=0.7
        )


def slant_labels(axes: Axes) -> None:
    for label in axes.get_xticklabels():
        label.set(**SLANTED)


def save(figure: Figure, paths: Iterable[str], *, footnote: str = "") -> None:
    cover_characters(figure)
    # Laid out and measured once here, rather than twice for each format.
    if layout := figure.get_layout_engine():
        layout.execute(figure)
    figure.set_layout_engine(None)
    for legend in figure.legends:  # or it would follow the cropped edge down into the footnote
        legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
    bounds = figure.get_tightbbox()
    if footnote:
        x, y = bounds.x1 / figure.get_figwidth(), (bounds.y0 - 0.05) / figure.get_figheight()
        note = figure.text(x, y, footnote, ha="right", va="top", color=DARK_GREY, size=7.5)
        to_inches = figure.dpi_scale_trans.inverted()
        bounds = Bbox.union([bounds, note.get_window_extent().transformed(to_inches)])
    for path in paths:
        figure.savefig(path, bbox_inches=bounds.padded(0.1), **FORMATS[Path(path).suffix])
