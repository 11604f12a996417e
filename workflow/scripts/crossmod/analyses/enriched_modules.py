"""Size, functions, cell types and interactions of modules side by side (C3D's Figure 5)."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.networks import INTERACTIONS
from crossmod.defaults import is_go_name
from crossmod.report.sheet import add_panel, new_sheet
from crossmod.report.style import BLUE, GREEN, GREY, ORANGE, empty_figure
from crossmod.report.term_bars import NAME_WIDTH, draw_terms
from crossmod.report.wording import p_text

ANALYSIS = Analysis(
    "Function",
    when=lambda study: study.has("go", "gene_sets"),
    needs=["top_terms", "network_tests"],
    figures={
        "module_overview": Result(
            "Enriched modules side by side",
            "The size, best terms and protein interactions of up to ten enriched modules, the "
            "common or conserved ones first.",
        )
    },
)
MOST_MODULES = 10
ROWS = 6  # to a module: five terms and a gap
# In inches.
MODULE_HEIGHT, CAPTION_WIDTH, BARS_WIDTH, INTERACTIONS_WIDTH = 0.8, 0.9, 1.2, 2.4


def draw_module_overview(
    module_summary: pd.DataFrame, top_terms: pd.DataFrame, network_tests: pd.DataFrame
) -> Figure:
    described = module_summary[module_summary["module"].isin(top_terms["module"])]
    shown = described.sort_values("kind", kind="stable").head(MOST_MODULES)
    if shown.empty:
        return empty_figure("No module is enriched for a gene set")
    first_rows = pd.Series(range(0, ROWS * len(shown), ROWS), shown["module"])
    terms, tests = (t[t["module"].isin(shown["module"])] for t in (top_terms, network_tests))
    tests = tests[tests["network"].astype(str).str.startswith(INTERACTIONS)]
    tests = tests.sort_values("p_value", kind="stable").drop_duplicates("module")
    kinds = sorted(terms["collection"].unique(), key=_precedence)[:2]

    terms_end = CAPTION_WIDTH + (NAME_WIDTH + BARS_WIDTH) * len(kinds)
    height = MODULE_HEIGHT * len(shown)
    figure, sheet = new_sheet(terms_end + INTERACTIONS_WIDTH * (len(tests) > 0), height + 0.45)
    title = f"Modules with an enriched gene set: {len(shown)} of {len(described)}"
    sheet.text(0, -0.35, title, fontsize=11)
    for at, module in enumerate(shown.itertuples()):
        caption = f"Module {module.module}\n{module.size:,} genes\n{module.kind}"
        sheet.text(0, MODULE_HEIGHT * (at + 0.5), caption, va="center")
        sheet.axhline(MODULE_HEIGHT * at, color=GREY, linewidth=0.4)

    def add_column(left: float, title: str) -> Axes:
        axes = add_panel(sheet, left, 0, BARS_WIDTH, height)
        axes.set(title=title, ylim=(ROWS * len(shown) - 1, -1), facecolor="none")
        return axes

    for at, (kind, colour) in enumerate(zip(kinds, [BLUE, ORANGE], strict=False)):
        own = terms[terms["collection"] == kind]
        rows = own["module"].map(first_rows) + own.groupby("module").cumcount()
        left = CAPTION_WIDTH + NAME_WIDTH + (NAME_WIDTH + BARS_WIDTH) * at
        draw_terms(add_column(left, kind), own, rows, colour)
    if len(tests):
        axes = add_column(terms_end + 0.8, "Protein interactions")
        _draw_interactions(axes, tests, tests["module"].map(first_rows))
    return figure


def _draw_interactions(axes: Axes, tests: pd.DataFrame, first_rows: pd.Series) -> None:
    margin: Any = {"transform": axes.get_yaxis_transform(), "va": "center", "fontsize": 7}
    for name, column, shift, colour, number in [
        ("observed", "edges", 0.5, GREEN, "{:,.0f}"),
        ("expected", "expected", 2, GREY, "{:,.1f}"),
    ]:
        bars = axes.barh(first_rows + shift, tests[column], 1.2, color=colour)
        axes.bar_label(bars, fmt=number, padding=2, fontsize=7)
        for row in first_rows:
            axes.text(-0.03, row + shift, name, ha="right", **margin)
    for row, p_value in zip(first_rows, tests["p_value"], strict=True):
        axes.text(0.03, row + 3.7, p_text(p_value), **margin)
    axes.set(xlabel="Edges", yticks=[])


def _precedence(collection: str) -> tuple[bool, bool]:
    return not is_go_name(collection), not collection.lower().startswith("cell")
