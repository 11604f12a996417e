"""The modules at a glance: who shares them, or in which conditions they hold."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from crossmod.analyses.declaration import Analysis, Result, always
from crossmod.report.style import (
    BLACK,
    KIND_COLOURS,
    SHADES,
    empty_figure,
    heat_map,
    new_figure,
    seaborn,
    slant_labels,
)

ANALYSIS = Analysis(
    "Modules",
    when=always,
    needs=["coappearance"],
    figures={
        "coappearance": Result(
            "Co-appearance of genes",
            "The share of annealing runs in which two genes have the same label, averaged over "
            "bins of genes sorted by species and module. Numbers mark the larger modules: blue if "
            "conserved, orange if specific. A block off the diagonal shows that the runs put two "
            "species' genes together, which makes a module conserved only if its kind says so.",
            when=lambda study: study.across_species and "modules" not in study,
        ),
        "module_conditions": Result(
            "Modules by condition",
            "Each module's quality in each condition, with a dot where it is present, beside its "
            "size and kind.",
            when=lambda study: not study.across_species,
        ),
    },
)
MOST_MODULES = 36
LEAST_SHARE_NUMBERED = 0.012


def draw_coappearance(coappearance: pd.DataFrame, module_summary: pd.DataFrame) -> Figure:
    figure = new_figure(7, 6.2)
    axes = figure.subplots()
    edges = [0, *(coappearance["last"] + 1)]
    shares = coappearance.iloc[:, -len(coappearance) :]
    mesh = axes.pcolormesh(edges, edges, shares, cmap=SHADES, vmin=0, vmax=1, rasterized=True)
    figure.colorbar(mesh, shrink=0.6, label="Share of runs in which two genes share a label")
    spans = coappearance.groupby("species", sort=False).agg({"first": "min", "last": "max"})
    for start in spans["first"].iloc[1:]:
        axes.axhline(start, color=BLACK, linewidth=0.6)
        axes.axvline(start, color=BLACK, linewidth=0.6)
    names = [f"{name}\n{last - first + 1:,} genes" for name, first, last in spans.itertuples()]
    axes.set_xticks(spans.mean(axis=1), names, rotation=90 * (len(spans) > 5))
    axes.set_yticks(spans.mean(axis=1), names)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(True)
    axes.set(xlabel="Genes, by species and module", aspect=1, ylim=(edges[-1], 0))

    blocks = (
        coappearance.query("module > 0")
        .groupby(["species", "module"])
        .agg({"first": "min", "last": "max"})
    )
    kinds = module_summary.set_index("module")["kind"]
    for (_, module), (first, last) in blocks.iterrows():
        if last - first >= LEAST_SHARE_NUMBERED * edges[-1]:
            look: Any = {
                "color": KIND_COLOURS[kinds[module]],
                "size": 5.5,
                "rotation": 90,
                "ha": "center",
                "va": "bottom",
            }
            axes.text((first + last) / 2, -0.005 * edges[-1], str(module), **look)
    return figure


def draw_module_conditions(module_summary: pd.DataFrame) -> Figure:
    shown = module_summary.head(MOST_MODULES).set_index("module")
    if shown.empty:
        return empty_figure("No module was found")
    quality = shown.filter(regex="^quality_").rename(
        columns=lambda name: name.removeprefix("quality_")
    )
    figure = new_figure(4.2 + 0.4 * quality.shape[1], 2.4 + 0.16 * len(shown))
    grid, bars = figure.subplots(1, 2, width_ratios=[0.4 * quality.shape[1], 1.8])
    present = [quality.columns.isin(held.split(",")) for held in shown["conditions"].fillna("")]
    heat_map(grid, quality, present, vmin=0, cbar=False)
    slant_labels(grid)
    cut = (
        f"\n{len(shown)} largest of {len(module_summary)}"
        if len(module_summary) > len(shown)
        else ""
    )
    grid.set(xlabel="Condition", ylabel="Module", title=f"Dots: present{cut}")
    seaborn().barplot(
        shown,
        x="size",
        y=shown.index.astype(str),
        hue="kind",
        palette=KIND_COLOURS,
        saturation=1,
        errorbar=None,
        ax=bars,
    )
    bars.set(xlabel="Genes", ylabel="", yticks=[])
    bars.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0, handlelength=1)
    figure.colorbar(
        grid.collections[0], ax=bars, label="Module quality", shrink=min(1, 16 / len(shown))
    )
    return figure
