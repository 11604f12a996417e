"""Each module's eigengene in each species or condition, and its genes ranked as hubs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.expression.correlation import unit_rows
from crossmod.expression.eigengenes import eigengene
from crossmod.model import Membership
from crossmod.report.sheet import add_panel, new_sheet
from crossmod.report.style import empty_figure, heat_map
from crossmod.report.wording import clipped

ANALYSIS = Analysis(
    "Expression",
    when=lambda study: study.has_expression,
    methods=(
        "A module's eigengene is the first principal component of its standardised genes "
        "(Langfelder and Horvath 2008), and hub genes were ranked by their absolute correlation "
        "with it."
    ),
    tables={
        "eigengenes": Result(
            "Eigengenes",
            "Each module's profile over the samples of each species or condition in which it "
            "holds.",
            {
                "eigengene": (
                    "The module's expression in this sample, in standard deviations of its group."
                ),
                "genes": "The members that have expression here.",
                "variance_explained": "The share of their variance that the eigengene explains.",
            },
        ),
        "hub_genes": Result(
            "Hub genes",
            "Each module's genes, by how closely they follow its eigengene.",
            {
                "rank": "1 is the gene that follows the eigengene best.",
                "correlation": "With the eigengene. WGCNA calls this kME.",
                "name": "The gene's name.",
                "hubs": "The three genes that follow the module's eigengene best.",
            },
        ),
    },
    figures={
        "module_profiles": Result(
            "Expression profiles",
            "The eigengenes of the largest modules, sample by sample. Each is scaled within its "
            "species or condition, so levels cannot be compared between panels. A row is blank "
            "where the module is absent.",
        )
    },
)
MOST_MODULES, MOST_NAMED_SAMPLES, MOST_GROUPS = 12, 130, 12
EIGENGENE_COLUMNS = ["module", "group", "sample", "eigengene", "genes", "variance_explained"]
HUB_COLUMNS = ["module", "group", "rank", "gene", "correlation"]


def run(inputs: Inputs) -> dict[str, Any]:
    eigengenes, hubs = profile_modules(inputs.membership, inputs.dataset.adjusted)
    hubs = inputs.dataset.with_symbols(hubs)
    if "symbol" in hubs:
        hubs.insert(len(HUB_COLUMNS), "name", hubs["symbol"])
    best = hubs.assign(label=hubs.get("symbol", hubs["gene"])).sort_values("rank", kind="stable")
    top = (
        best.drop_duplicates(["module", "label"])
        .groupby("module")
        .head(3)
        .groupby("module")["label"]
    )
    return {
        "eigengenes": eigengenes,
        "hub_genes": hubs,
        "by_module": top.agg(", ".join).to_frame("hubs"),
    }


def profile_modules(
    membership: Membership, matrices: Mapping[str, pd.DataFrame]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the eigengenes, of variance 1, and the genes by falling |correlation| with them."""
    profiles, hubs = [], []
    for module, group, members in membership.profiles(matrices):
        rows = unit_rows(members)
        component = eigengene(rows)
        correlations = (rows @ component).clip(-1, 1)
        explained = np.square(correlations).mean()
        scaled = zip(members.columns.tolist(), component * np.sqrt(len(component) - 1), strict=True)
        profiles += [(module, group, *sample, len(rows), explained) for sample in scaled]
        order = np.argsort(-np.abs(correlations).round(9), kind="stable")
        ranked = enumerate(
            zip(members.index[order].tolist(), correlations[order], strict=True), start=1
        )
        hubs += [(module, group, rank, *gene) for rank, gene in ranked]
    return pd.DataFrame(profiles, columns=EIGENGENE_COLUMNS), pd.DataFrame(
        hubs, columns=HUB_COLUMNS
    )


def draw_module_profiles(eigengenes: pd.DataFrame) -> Figure:
    if eigengenes.empty:
        return empty_figure("No module has expression data")
    modules = eigengenes["module"].unique()
    shown = eigengenes[eigengenes["module"].isin(modules[:MOST_MODULES])]
    groups = list(shown.groupby("group", sort=False))[:MOST_GROUPS]
    widths = [len(own) // own["module"].nunique() for _, own in groups]
    width, height = min(13, max(6, 0.1 * sum(widths))), 0.22 * min(len(modules), MOST_MODULES)
    figure, sheet = new_sheet(width + 0.4, height)
    step = (width - 0.1 * len(groups)) / sum(widths)
    for at, (group, own) in enumerate(groups):
        axes = add_panel(sheet, step * sum(widths[:at]) + 0.1 * at, 0, step * widths[at], height)
        values = own["eigengene"].to_numpy().reshape(-1, widths[at])
        # Only some samples are named where all would not fit.
        every = -(-sum(widths) // MOST_NAMED_SAMPLES)
        samples = enumerate(own["sample"].iloc[: widths[at]])
        names = ["" if place % every else clipped(name, 24) for place, name in samples]
        table = pd.DataFrame(values, own["module"].unique(), names).reindex(modules[:MOST_MODULES])
        heat_map(axes, table, cmap="RdBu_r", vmin=-3, vmax=3, cbar=False)
        if at:
            axes.set_yticks([])
        axes.tick_params(axis="x", labelsize=5.5, rotation=90, length=0)
        axes.set(
            title=clipped(str(group), max(8, int(12 * step * widths[at]))),
            ylabel="Module" * (at == 0),
        )
    figure.colorbar(
        axes.collections[0], add_panel(sheet, width + 0.05, 0, 0.12, height), label="Eigengene (SD)"
    )
    return figure
