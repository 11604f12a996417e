"""A page for each module, in the manner of C3D's Figures 4, 6 and 7."""

from collections.abc import Mapping
from functools import partial
from itertools import cycle
from textwrap import fill
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from crossmod.analyses.declaration import Analysis, Result, always
from crossmod.analyses.enrichment import of_whole_modules
from crossmod.analyses.inputs import Inputs
from crossmod.analyses.module_files import index_modules
from crossmod.analyses.networks import COEXPRESSION
from crossmod.report.gene_network import SIDE, draw_network
from crossmod.report.sheet import add_panel, new_sheet, write_key
from crossmod.report.style import (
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
from crossmod.report.term_bars import NAME_WIDTH, draw_terms
from crossmod.report.wording import clipped, counted, p_text

ANALYSIS = Analysis(
    "Module pages",
    when=always,
    needs=["enrichment", "network_tests", "page_nodes", "page_edges"],
    settings=["pages"],
    files=["figures/modules/index.tsv"],
    tables={"top_terms": Result("Best terms")},
)
MOST_TERMS = 5
TERM_COLUMNS = ["module", "collection", "name", "p_value"]
# In inches. The page has two columns, and each panel a heading.
COLUMN, HEADING, TERM_HEIGHT, KEY_HEIGHT = 5.2, 0.5, 0.125, 0.55


def run(inputs: Inputs) -> dict[str, Any]:
    terms = (
        top_terms(of_whole_modules(inputs.table("enrichment")))
        if inputs.has("enrichment")
        else None
    )
    modules = inputs.table("module_summary").head(inputs.study["pages"]).to_dict("records")
    tables = [terms, *map(inputs.table, ("page_nodes", "page_edges", "network_tests"))]
    folder = inputs.folder / "figures/modules"
    index_modules(folder, [module["module"] for module in modules], ["png", "pdf"])

    def draw(module: Mapping[str, Any]) -> Figure:
        return draw_page(
            module,
            *(own if own is None else own[own["module"] == module["module"]] for own in tables),
        )

    drawings = [
        (partial(draw, own), f"figures/modules/module_{own['module']}", "") for own in modules
    ]
    return {
        "top_terms": pd.DataFrame(columns=TERM_COLUMNS) if terms is None else terms,
        "drawings": drawings,
    }


def top_terms(enrichment: pd.DataFrame) -> pd.DataFrame:
    best = enrichment.sort_values("p_value", kind="stable").groupby(["module", "collection"])
    return best.head(MOST_TERMS).sort_index()[TERM_COLUMNS]


def draw_page(
    module: Mapping[str, Any],
    terms: pd.DataFrame | None,
    nodes: pd.DataFrame,
    edges: pd.DataFrame,
    tests: pd.DataFrame,
) -> Figure:
    """Draw a row of the module summary, given that module's rows of the other tables."""
    networks = {
        name: "" for name in nodes["network"].unique() if name.startswith(COEXPRESSION)
    } or {COEXPRESSION: ""}
    for test in tests.dropna().itertuples():
        networks[test.network] = (
            f"{counted(test.edges, 'edge')}, {test.expected:,.1f} expected, {p_text(test.p_value)}"
        )
    key_top = HEADING + max(SIDE, 0 if terms is None else TERM_HEIGHT * len(terms) + 0.3)
    places = [0, *range(1 + (terms is not None), len(networks) + 1)][: len(networks)]
    figure, sheet = new_sheet(
        COLUMN * min(2, len(networks) + (terms is not None)),
        key_top + KEY_HEIGHT + (HEADING + SIDE) * (places[-1] // 2),
    )
    where = module.get("conditions", module.get("shared_by"))
    heading = f"Module {module['module']}: {module['size']:,} genes, {module['kind']}"
    heading += f", in {where.replace(',', ', ')}" if isinstance(where, str) and where else ""
    figure.suptitle(
        fill(heading, int(10 * figure.get_figwidth())), y=1.01, va="bottom", fontsize=12
    )

    groups = sorted(nodes["group"].value_counts().index[: len(PALETTE)])
    colours = dict(zip(groups, PALETTE, strict=False))
    nodes = nodes.assign(colour=[colours.get(group, "white") for group in nodes["group"]])
    write_key(sheet, _network_key(nodes, edges, colours), (COLUMN / 2, key_top), 3)
    for place, (network, result) in zip(places, networks.items(), strict=True):
        top = key_top + KEY_HEIGHT + (HEADING + SIDE) * (place // 2 - 1) if place > 1 else 0
        _draw_panel(sheet, (COLUMN * (place % 2), top), network, result, nodes, edges)
    if terms is not None:
        _draw_enrichment(sheet, key_top, terms)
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
