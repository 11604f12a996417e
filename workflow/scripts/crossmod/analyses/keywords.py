"""Each module's GO terms reduced to a few keywords, as REVIGO does (OrthoClust's Figure 7)."""

from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import ConnectionPatch, Patch, Rectangle
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.enrichment import go_footnote, of_whole_modules
from crossmod.analyses.inputs import Inputs
from crossmod.report.sheet import add_panel, new_sheet, write_key
from crossmod.report.style import BLACK, BLUE, GREEN, GREY, RED, empty_figure
from crossmod.report.wording import percent_tick
from crossmod.sets.terms import with_representatives

ANALYSIS = Analysis(
    "Function",
    when=lambda study: study.has("go"),
    needs=["enrichment"],
    uses=["enrichment"],
    settings=["kappa"],
    methods=(
        "Enriched GO terms were reduced to representatives by their semantic similarity (Supek et "
        "al. 2011)."
    ),
    tables={
        "keywords": Result(
            "Keywords",
            "The GO terms that stand for a module's other enriched terms.",
            {
                "term": "The id of the GO term.",
                "name": "What it means.",
                "namespace": "The branch of the Gene Ontology.",
                "represents": "The enriched terms that it stands for.",
            },
        ),
        "ortholog_shares": Result("Shares of orthologs", when=lambda study: study.across_species),
    },
    figures={
        "keywords": Result(
            "Keywords",
            "The enriched GO terms of the largest modules, reduced to representatives. Across "
            "species, modules are ordered by the share of their genes that have an ortholog in "
            "the module.",
        )
    },
)
COLUMNS = ["module", "term", "name", "namespace", "p_value", "represents"]
MOST_MODULES, PER_ROW, MOST_WORDS = 24, 4, 5
COLOURS = {"biological_process": BLUE, "molecular_function": RED, "cellular_component": GREEN}
# In inches: a cloud's box, the room for its title, and that for the scale on the left.
WIDTH, HEIGHT, TITLE, SCALE = 2.5, 1.4, 0.25, 0.7


def run(inputs: Inputs) -> dict[str, Any]:
    terms, go = (
        of_whole_modules(inputs.table("enrichment")).query("collection == 'go'"),
        inputs.read("enrichment")["go"],
    )
    reduced = [with_representatives(own, go)[0][COLUMNS] for _, own in terms.groupby("module")]
    table = pd.concat(reduced) if reduced else pd.DataFrame(columns=COLUMNS)
    results = {"keywords": table[table["represents"] > 0], "footnote": go_footnote(inputs.study)}
    if inputs.dataset.across_species:
        results["ortholog_shares"] = ortholog_shares(
            inputs.labelled["module"].to_numpy(), inputs.graph.orthologs
        )
    return results


def has_partner(modules: NDArray[np.integer], orthologs: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Tell which genes have an ortholog in their own module."""
    together = orthologs[modules[orthologs[:, 0]] == modules[orthologs[:, 1]]]
    return np.isin(np.arange(len(modules)), together) & (modules > 0)


def ortholog_shares(modules: NDArray[np.integer], orthologs: NDArray[np.integer]) -> pd.DataFrame:
    partnered = pd.Series(has_partner(modules, orthologs)).groupby(modules).agg(["size", "mean"])
    table = partnered.rename(columns={"mean": "ortholog_share"}).drop(index=0, errors="ignore")
    return table.reset_index(names="module")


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


def draw_keywords(
    keywords: pd.DataFrame,
    module_summary: pd.DataFrame,
    ortholog_shares: pd.DataFrame | None = None,
) -> Figure:
    described = module_summary[module_summary["module"].isin(keywords["module"])][
        ["module", "size"]
    ]
    shown = described.head(MOST_MODULES)
    if shown.empty:
        return empty_figure("No module is enriched for a GO term")
    bottom = (TITLE + HEIGHT) * -(-len(shown) // PER_ROW)
    figure, sheet = new_sheet(SCALE + PER_ROW * (WIDTH + 0.1), bottom + 0.3)
    title = f"The largest modules with GO terms: {len(shown)} of {len(described)}"
    sheet.text(SCALE, -0.1, f"{title}. Larger type stands for more terms.", fontsize=9.5)
    key = [Patch(color=colour, label=name.replace("_", " ")) for name, colour in COLOURS.items()]
    write_key(sheet, key, (SCALE + PER_ROW * WIDTH / 2, bottom + 0.05), len(key))
    if ortholog_shares is not None:
        shown = shown.merge(ortholog_shares[["module", "ortholog_share"]], how="left").fillna(0)
        shown = shown.sort_values("ortholog_share", ascending=False, kind="stable")
        _draw_scale(
            scale := add_panel(sheet, 0, TITLE, 0.25, bottom - TITLE), shown["ortholog_share"]
        )
    for at, module in enumerate(shown.itertuples()):
        left = SCALE + (WIDTH + 0.1) * (at % PER_ROW)
        top = TITLE + (TITLE + HEIGHT) * (at // PER_ROW)
        sheet.add_artist(Rectangle((left, top), WIDTH, HEIGHT, fill=False, color=GREY, lw=0.8))
        title, middle = f"Module {module.module}: {module.size:,} genes", top + HEIGHT / 2
        _write_cloud(sheet, left + WIDTH / 2, middle, keywords[keywords["module"] == module.module])
        if ortholog_shares is not None:
            title += f", {module.ortholog_share:.0%}"
            ends = (0, module.ortholog_share), (SCALE, middle), scale.transData, sheet.transData
            figure.add_artist(ConnectionPatch(*ends, color=GREY, lw=0.5, in_layout=False))
        sheet.text(left, top - 0.05, title)
    return figure
