"""Network alignment beside the cross-species modules (OrthoClust's Figure S5)."""

import pandas as pd
from matplotlib.figure import Figure

from crossmod.figures.style import BLUE, GREY, ORANGE, SKY, new_figure, say_empty

COLOURS = {"IsoRank": ORANGE, "OrthoClust, single runs": SKY, "OrthoClust, consensus": BLUE}
AXIS_LABELS = {
    "recovery": "Pairs aligned, or kept in one module",
    "agreement": "Pairs that are in one OrthoClust module",
}


def draw(isorank_summary: pd.DataFrame) -> Figure:
    panels = list(isorank_summary.groupby(["measure", "group"], sort=False))
    heights = [len(rows) for _, rows in panels]
    figure = new_figure(6, 0.9 * len(panels) + 0.25 * sum(heights))
    spacing = {"hspace": 0.1}
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights, gridspec_kw=spacing)
    for axes, ((measure, group), rows) in zip(grid.flat, panels, strict=True):
        axes.set_title(str(group).capitalize())
        if not rows["pairs"].any():
            say_empty(axes, "There are none")
            continue
        colours = [COLOURS.get(method, GREY) for method in rows["method"]]
        bars = axes.barh(rows["method"], rows["share"], 0.7, color=colours)
        counted = zip(rows["share"], rows["pairs"], strict=True)
        axes.bar_label(bars, [f"{share:.1%} of {pairs:,}" for share, pairs in counted], padding=3)
        axes.set(xlabel=AXIS_LABELS[str(measure)], xlim=(0, 1))
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.invert_yaxis()
    return figure
