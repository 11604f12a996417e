"""Modules' functions as tag clouds, placed by their share of orthologs (OrthoClust's Figure 7)."""

from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import ConnectionPatch, Patch, Rectangle

from crossmod.figures.sheet import add_panel, new_sheet, write_key
from crossmod.figures.style import BLACK, BLUE, GREEN, GREY, RED, empty_figure
from crossmod.figures.wording import percent_tick

MOST_MODULES, PER_ROW, MOST_WORDS = 24, 4, 5
COLOURS = {"biological_process": BLUE, "molecular_function": RED, "cellular_component": GREEN}
# In inches: a cloud's box, the room for its title, and that for the scale on the left.
WIDTH, HEIGHT, TITLE, SCALE = 2.5, 1.4, 0.25, 0.7


def draw(keywords: pd.DataFrame, ortholog_shares: pd.DataFrame) -> Figure:
    described = ortholog_shares[ortholog_shares["module"].isin(keywords["module"])]
    shown = described.head(MOST_MODULES).sort_values(
        "ortholog_share", ascending=False, kind="stable"
    )
    if shown.empty:
        return empty_figure("No module is enriched for a GO term")
    bottom = (TITLE + HEIGHT) * -(-len(shown) // PER_ROW)
    figure, sheet = new_sheet(SCALE + PER_ROW * (WIDTH + 0.1), bottom + 0.3)
    title = f"The largest modules with GO terms: {len(shown)} of {len(described)}"
    sheet.text(SCALE, -0.1, f"{title}. Larger type stands for more terms.", fontsize=9.5)
    key = [Patch(color=colour, label=name.replace("_", " ")) for name, colour in COLOURS.items()]
    write_key(sheet, key, (SCALE + PER_ROW * WIDTH / 2, bottom + 0.05), len(key))

    scale = add_panel(sheet, 0, TITLE, 0.25, bottom - TITLE)
    _draw_scale(scale, shown["ortholog_share"])
    for at, module in enumerate(shown.itertuples()):
        left = SCALE + (WIDTH + 0.1) * (at % PER_ROW)
        top = TITLE + (TITLE + HEIGHT) * (at // PER_ROW)
        sheet.add_artist(Rectangle((left, top), WIDTH, HEIGHT, fill=False, color=GREY, lw=0.8))
        title = f"Module {module.module}: {module.size:,} genes, {module.ortholog_share:.0%}"
        sheet.text(left, top - 0.05, title)
        middle = top + HEIGHT / 2
        _write_cloud(sheet, left + WIDTH / 2, middle, keywords[keywords["module"] == module.module])
        ends = (0, module.ortholog_share), (SCALE, middle), scale.transData, sheet.transData
        figure.add_artist(ConnectionPatch(*ends, color=GREY, lw=0.5, in_layout=False))
    return figure


def _draw_scale(axes: Axes, shares: pd.Series) -> None:
    axes.plot(np.zeros(len(shares)), shares, "o", color=BLACK, alpha=0.6, clip_on=False)
    axes.set(xticks=[], xlim=(-1, 1), ylim=(max(0, shares.min() - 0.05), 1))
    axes.set_ylabel("Genes with an ortholog\nin the module")
    axes.yaxis.set_major_formatter(percent_tick)
    axes.spines["bottom"].set_visible(False)


def _write_cloud(sheet: Axes, x: float, y: float, words: pd.DataFrame) -> None:
    """Stack as many keywords as fit the box, with the heaviest in the middle."""
    words = words.sort_values("represents", ascending=False, kind="stable").head(MOST_WORDS)
    sizes = 6 + 3.5 * words["represents"].to_numpy() / words["represents"].max()
    texts = [
        fill(name, int(118 * WIDTH / size), max_lines=3, placeholder="…")
        for name, size in zip(words["name"], sizes, strict=True)
    ]
    heights = sizes / 72 * [1.05 * text.count("\n") + 1.45 for text in texts]
    fitting = np.flatnonzero(heights.cumsum() <= HEIGHT - 0.1)
    top = y - heights[fitting].sum() / 2
    for at in [*fitting[1::2][::-1], *fitting[::2]]:
        colour = COLOURS.get(words["namespace"].iloc[at], BLACK)
        look = {"size": sizes[at], "color": colour, "linespacing": 1.05, "in_layout": False}
        sheet.text(x, top + heights[at] / 2, texts[at], ha="center", va="center", **look)
        top += heights[at]
