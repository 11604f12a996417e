"""The eigengenes of the largest modules, sample by sample."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from crossmod.figures.sheet import add_panel, new_sheet
from crossmod.figures.style import BLACK, GREY, PALETTE, SLANTED, empty_figure

MOST_MODULES = 12
MODULE_HEIGHT = 0.75  # inches
COLOURS = PALETTE[:-1]  # yellow lines are too faint


def draw(eigengenes: pd.DataFrame) -> Figure:
    modules, groups = eigengenes["module"].unique(), list(eigengenes["group"].unique())
    shown = modules[:MOST_MODULES]
    if eigengenes.empty:
        return empty_figure("No module has expression data")
    width = max(6.5, 0.9 * len(groups))
    figure, sheet = new_sheet(width, MODULE_HEIGHT * len(shown) + 0.45)
    panels = [
        add_panel(sheet, 0, MODULE_HEIGHT * at, width, MODULE_HEIGHT - 0.08)
        for at in range(len(shown))
    ]
    for axes, module in zip(panels, shown, strict=True):
        own = eigengenes[eigengenes["module"] == module]
        for at, group in enumerate(groups):
            profile = own[own["group"] == group]
            top: Any = {"transform": axes.get_xaxis_transform(), "fontsize": 7, "va": "top"}
            if profile.empty:
                axes.text(at + 0.04, 1, "absent", color=GREY, **top)
                continue
            places = at + np.linspace(0.04, 0.96, len(profile))
            colour = COLOURS[at % len(COLOURS)]
            axes.plot(places, profile["eigengene"], ".-", color=colour, lw=0.8, markersize=3)
            genes, explained = profile.iloc[0][["genes", "variance_explained"]]
            axes.text(at + 0.04, 1, f"{genes:,} genes, {explained:.0%}", color=BLACK, **top)
        low, high = own["eigengene"].min(), own["eigengene"].max()
        axes.axhline(0, color=GREY, linewidth=0.4, zorder=0)
        axes.set(xlim=(0, len(groups)), ylim=(low - 0.4, high + 0.4 * (high - low)), xticks=[])
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
        axes.text(-0.4 / width, 0.5, f"Module {module}", ha="right", transform=axes.transAxes)
        axes.spines["bottom"].set_visible(False)

    is_crowded = max(map(len, groups)) > max(12, 80 / len(groups))
    panels[-1].set_xticks(np.arange(len(groups)) + 0.5, groups, **(SLANTED if is_crowded else {}))
    panels[-1].set_xlabel("Samples, in the order of the input")
    title = "Eigengenes (SD), with the variance that each explains"
    if len(modules) > len(shown):
        title += f": the {len(shown)} largest of {len(modules)} modules"
    panels[0].set_title(title)
    return figure
