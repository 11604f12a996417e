"""One page per cross-condition module, in the manner of C3D's Figures 4, 6 and 7."""

from collections.abc import Mapping
from itertools import cycle
from textwrap import fill
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from crossmod.figures.gene_network import SIDE, draw_network
from crossmod.figures.sheet import add_panel, new_sheet, write_key
from crossmod.figures.style import (
    BLACK,
    DARK_GREY,
    GREEN,
    GREY,
    PALETTE,
    PURPLE,
    RED,
    SKY,
    say_empty,
)
from crossmod.figures.term_bars import NAME_WIDTH, draw_terms
from crossmod.figures.wording import clipped, counted, p_text

# In inches. The page has two columns, and each panel a heading.
COLUMN, HEADING, TERM_HEIGHT, KEY_HEIGHT = 5.2, 0.5, 0.125, 0.55


def draw_page(
    module: Mapping[str, Any],
    terms: pd.DataFrame,
    nodes: pd.DataFrame,
    edges: pd.DataFrame,
    tests: pd.DataFrame,
) -> Figure:
    """Draw a row of the module summary, given that module's rows of the other tables."""
    key_top = HEADING + max(SIDE, TERM_HEIGHT * len(terms) + 0.3)
    tests_top, row_height = key_top + KEY_HEIGHT, HEADING + SIDE
    figure, sheet = new_sheet(2 * COLUMN, tests_top + row_height * -(-len(tests) // 2))
    heading = f"Module {module['module']}: {module['size']:,} genes, in "
    heading += module["conditions"].replace(",", ", ")
    figure.suptitle(fill(heading, 110), y=1.01, va="bottom", fontsize=12)

    groups = sorted(nodes["group"].value_counts().index[: len(PALETTE)])
    colours = dict(zip(groups, PALETTE, strict=False))
    nodes = nodes.assign(colour=[colours.get(group, "white") for group in nodes["group"]])
    write_key(sheet, _network_key(nodes, edges, colours), (COLUMN / 2, key_top), 3)
    _draw_panel(sheet, (0, 0), "Co-expression", "", nodes, edges)
    _draw_enrichment(sheet, key_top, terms)
    for at, test in enumerate(tests.itertuples()):
        corner = COLUMN * (at % 2), tests_top + row_height * (at // 2)
        found = f"{counted(test.edges, 'edge')}, {test.expected:,.1f} expected"
        _draw_panel(sheet, corner, test.network, f"{found}, {p_text(test.p_value)}", nodes, edges)
    return figure


def _draw_panel(
    sheet: Axes,
    corner: tuple[float, float],
    network: str,
    result: str,
    nodes: pd.DataFrame,
    edges: pd.DataFrame,
) -> None:
    nodes, edges = (table[table["network"] == network] for table in (nodes, edges))
    middle, top = corner[0] + COLUMN / 2, corner[1]
    sheet.text(middle, top + 0.15, clipped(network, 60), ha="center", fontsize=9.5)
    shown = f"Shown: {counted(len(nodes), 'gene')}, {counted(len(edges), 'edge')}"
    note = f"{result}\n{shown if len(nodes) else 'Nothing to draw'}".strip()
    sheet.text(middle, top + 0.2, note, ha="center", va="top", fontsize=7.5, color=DARK_GREY)
    draw_network(sheet, (middle, top + HEADING + SIDE / 2), nodes, edges)


def _network_key(
    nodes: pd.DataFrame, edges: pd.DataFrame, colours: Mapping[str, str]
) -> list[Line2D]:
    if colours and (nodes["colour"] == "white").any():
        colours = {**colours, "other genes": "white"}
    key = [
        Line2D([], [], ls="", marker="o", ms=5.5, mfc=colour, mec=BLACK, mew=0.5, label=group)
        for group, colour in colours.items()
    ]
    if (edges["weight"] < 0).any():
        key.append(Line2D([], [], color=RED, lw=1, label="negative edge"))
    return key


def _draw_enrichment(sheet: Axes, key_top: float, terms: pd.DataFrame) -> None:
    bars = add_panel(sheet, COLUMN + NAME_WIDTH, 0.25, COLUMN - NAME_WIDTH, key_top - 0.7)
    if terms.empty:
        say_empty(bars, "No enriched gene set")
        return
    kinds = dict(zip(terms["collection"].unique(), cycle([GREY, PURPLE, SKY, BLACK, GREEN])))
    draw_terms(bars, terms, range(len(terms)), terms["collection"].map(kinds).tolist())
    bars.set(title="Enriched gene sets", ylim=(max(15, len(terms)) - 0.4, -0.6))
    key = [Patch(color=colour, label=kind) for kind, colour in kinds.items()]
    write_key(sheet, key, (1.5 * COLUMN, key_top), 5)
