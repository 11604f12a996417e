"""Are the samples all right? Their depth, their main differences, and what explains those."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.sparse.linalg import svds

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.errors import examples
from crossmod.expression.covariates import covariate_basis, residuals
from crossmod.expression.misuse import complete_table
from crossmod.expression.quality import outlying_samples
from crossmod.expression.sheet import tidy_sheet, words_of
from crossmod.report.sheet import add_panel, new_sheet
from crossmod.report.style import BLUE, PALETTE, RED, say_empty, seaborn
from crossmod.report.wording import clipped, counted, percent_tick
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Samples",
    when=lambda study: study.has_expression,
    needs=["eigengenes"],
    tables={
        "sample_quality": Result(
            "Quality of the samples",
            "Every sample that was read, with what was found about it.",
            {
                "depth": "Its reads, if the values are counts.",
                "flag": "`failed` libraries were dropped. `outlying` samples were kept.",
                "pc1": "Its place on the first principal component of the most varying genes.",
                "pc2": "The same for the second.",
                "batch": "Its value in the first column that looks like a batch.",
            },
        ),
        "covariate_variance": Result(
            "What explains the variance",
            "The share of the variance of the most varying genes that goes with each column of "
            "the sample sheet.",
            {
                "column": (
                    "A column of the sample sheet. All but the condition are measured within "
                    "conditions."
                ),
                "share": "Of the variance, less what chance would give.",
            },
        ),
        "batch_effects": Result(
            "Modules that follow a batch",
            "Modules whose eigengene goes with a column that looks like a batch and was not "
            "regressed out.",
            {
                "column": "The column of the sample sheet.",
                "share": "Of the eigengene's variance, less what chance would give.",
                "batch": "A column that looks like a batch, and that the module follows.",
            },
        ),
    },
    figures={
        "sample_quality": Result(
            "The samples",
            "For each species or for all conditions: the depth of counts, the first two principal "
            "components by condition and by batch, and the variance that goes with each column of "
            "the sample sheet. Flagged samples are named in red.",
        )
    },
)
BATCH_WORDS = {
    "batch",
    "lane",
    "plate",
    "run",
    "date",
    "flowcell",
    "chip",
    "slide",
    "center",
    "centre",
    "site",
    "kit",
    "operator",
    "lab",
}
MOST_GENES, MOST_COLUMNS, MOST_ROWS = 2000, 8, 6
LEVEL, LEAST_BATCH_SHARE = 0.05, 0.3


def sample_quality(
    expression: pd.DataFrame, samples: pd.DataFrame | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Place the samples by their main differences, and say what explains those.

    Args:
        expression: Logged genes by samples.
        samples: A sheet with the column `sample`, and any others.

    Returns:
        A row for each sample, with `flag` ("outlying" or empty), `pc1` and `pc2`; and a row for
        each other `column` of the sheet, with the `share` of the variance that goes with it.

    Raises:
        InputError: For raw counts or a transposed table.

    Example:
        >>> from crossmod.simulation.species import simulate_species
        >>> expression = simulate_species(["a", "b"], genes=300).expression["a"]
        >>> expression["sample_07"] = expression["sample_07"].to_numpy()[::-1]
        >>> sample_quality(expression)[0].query("flag == 'outlying'")["sample"].tolist()
        ['sample_07']
    """
    expression = complete_table("expression", expression).rename(columns=str)
    sheet = pd.DataFrame({"sample": expression.columns})
    if samples is not None:
        sheet = sheet.merge(tidy_sheet(samples).drop_duplicates("sample"), how="left", on="sample")
    places, shares = _describe(expression, sheet)
    places.insert(1, "flag", np.where(outlying_samples(expression.to_numpy()), "outlying", ""))
    return places, shares


def _describe(expression: pd.DataFrame, sheet: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    values = expression.to_numpy()[
        np.argsort(-expression.to_numpy().var(axis=1), kind="stable")[:MOST_GENES]
    ]
    values = values - values.mean(axis=1, keepdims=True)
    _, lengths, axes = svds(values, 2, random_state=0)
    first, second = (
        np.sign(own[np.abs(own).argmax()]) * own for own in (lengths[:, None] * axes)[::-1]
    )
    places = pd.DataFrame({"sample": sheet["sample"], "pc1": first, "pc2": second})
    places["condition"] = sheet.get("condition")
    places["batch"] = next((sheet[name].astype(str) for name in _batch_columns(sheet)), None)
    shares = []
    for name in sheet.columns.drop("sample"):
        known = sheet[name].notna().to_numpy()
        given = ["condition"] if "condition" in sheet and name != "condition" else []
        without, with_it = (
            covariate_basis(sheet.loc[known, columns]) for columns in (given, [*given, name])
        )
        if without.shape[1] < with_it.shape[1] < known.sum() - 1:
            left = [
                np.square(residuals(values[:, known], basis)).sum() / (len(basis) - basis.shape[1])
                for basis in (without, with_it)
            ]
            shares.append((name, max(0, 1 - left[1] / left[0])))
    return places, pd.DataFrame(shares, columns=["column", "share"]).sort_values(
        "share", ascending=False
    )


def _batch_columns(sheet: pd.DataFrame) -> list[str]:
    return [
        name
        for name in sheet
        if BATCH_WORDS & set(words_of(name)) and 1 < sheet[name].nunique() <= len(sheet) / 2
    ]


def batch_effects(eigengenes: pd.DataFrame, sheets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Give the eigengenes that differ much between batches, by analysis of variance at 5% FDR."""
    rows = []
    for group, sheet in sheets.items():
        for name in _batch_columns(sheet):
            from statsmodels.regression.linear_model import OLS  # slow to load, and seldom needed

            known = sheet[name].notna().to_numpy()
            design = pd.get_dummies(sheet[name][known].astype(str), dtype=float).to_numpy()
            for module, own in eigengenes[eigengenes["group"] == group].groupby("module")[
                "eigengene"
            ]:
                fit = OLS(own.to_numpy()[known], design, hasconst=True).fit()
                rows.append((module, group, name, fit.rsquared_adj, fit.f_pvalue))
    table = pd.DataFrame(rows, columns=["module", "group", "column", "share", "p_value"])
    table["q_value"] = benjamini_hochberg(table["p_value"])
    return table[(table["q_value"] <= LEVEL) & (table["share"] >= LEAST_BATCH_SHARE)]


def run(inputs: Inputs) -> dict[str, Any]:
    dataset, places, shares = inputs.dataset, [], {}
    for genome in filter(dataset.groups_of, dataset.genomes):
        groups = dataset.groups_of(genome)
        # The most varying within or between conditions, without joining whole tables.
        means, spreads = (
            np.array([measure(dataset.matrices[name].to_numpy(), axis=1) for name in groups])
            for measure in (np.mean, np.var)
        )
        top = dataset.matrices[groups[0]].index[
            np.argsort(-(spreads.mean(axis=0) + means.var(axis=0)), kind="stable")[:MOST_GENES]
        ]
        own, shares[genome] = _describe(*dataset.side_by_side(genome, top))
        places.append(own.assign(group=[name for name in groups for _ in dataset.matrices[name]]))
    quality = dataset.quality.merge(
        pd.concat(places).drop_duplicates(["group", "sample"]), how="left"
    )
    if not dataset.across_species:
        quality["condition"] = quality["group"]
    unadjusted = {
        name: sheet.drop(columns=dataset.covariates[name]) for name, sheet in dataset.sheets.items()
    }
    effects = batch_effects(inputs.table("eigengenes"), unadjusted)
    results = {
        "sample_quality": quality,
        "covariate_variance": dataset.joined(shares),
        "batch_effects": effects,
    }
    results["warnings"] = [
        (
            f"{counted(own.nunique(), 'module')} ({examples(own.unique())}) follow {name!r}, "
            "which looks like a batch. List it under `covariates` to remove it."
        )
        for name, own in effects.groupby("column")["module"]
    ]
    if len(effects):
        results["by_module"] = (
            effects.drop_duplicates("module").set_index("module")["column"].to_frame("batch")
        )
    return results


def draw_sample_quality(sample_quality: pd.DataFrame, covariate_variance: pd.DataFrame) -> Figure:
    across_species = "species" in covariate_variance
    rows = (
        list(sample_quality.groupby("group", sort=False))[:MOST_ROWS]
        if across_species
        else [("All samples", sample_quality)]
    )
    has = {
        "depth": sample_quality["depth"].notna().any(),
        "condition": True,
        "batch": sample_quality["batch"].notna().any(),
        "shares": len(covariate_variance),
    }
    panels = [name for name, shown in has.items() if shown]
    figure, sheet = new_sheet(3.9 * len(panels) - 1.3, 2.9 * len(rows) - 0.8)
    for row, (name, own) in enumerate(rows):
        for column, panel in enumerate(panels):
            axes = add_panel(sheet, 3.9 * column + 0.6 * (panel == "shares"), 2.9 * row, 2.3, 2.1)
            if panel == "shares":
                _draw_shares(
                    axes,
                    covariate_variance[covariate_variance["species"] == name]
                    if across_species
                    else covariate_variance,
                )
            elif panel == "depth":
                _draw_points(
                    axes,
                    own.assign(order=own["depth"].rank(method="first"), depth=own["depth"] / 1e6),
                    "order",
                    "depth",
                    None,
                )
                axes.set(
                    title=f"{name}: depth",
                    xlabel="Samples, by depth",
                    ylabel="Million reads",
                    ylim=(0, None),
                )
            else:
                _draw_points(axes, own, "pc1", "pc2", panel if own[panel].notna().any() else None)
                axes.set(
                    title=f"{name}" + f", by {panel}" * bool(own[panel].notna().any()),
                    xlabel="PC 1",
                    ylabel="PC 2",
                )
    return figure


def _draw_points(axes: Axes, samples: pd.DataFrame, x: str, y: str, hue: str | None) -> None:
    levels = samples[hue].nunique() if hue else 0
    palette = (PALETTE[:levels] if levels <= len(PALETTE) else "husl") if hue else None
    seaborn().scatterplot(
        samples,
        x=x,
        y=y,
        hue=hue,
        palette=palette,
        s=12,
        linewidth=0,
        legend=0 < levels <= 12,
        ax=axes,
    )
    if 0 < levels <= 12:
        handles, labels = axes.get_legend_handles_labels()
        axes.legend(
            handles,
            [clipped(label, 14) for label in labels],
            loc="upper left",
            bbox_to_anchor=(0.98, 1),
            fontsize=6.5,
            handletextpad=0,
        )
    for row in (
        samples[samples["flag"].fillna("") != ""].dropna(subset=[x, y]).head(12).to_dict("records")
    ):
        axes.annotate(
            clipped(row["sample"], 20),
            (row[x], row[y]),
            (3, 2),
            textcoords="offset points",
            size=6,
            color=RED,
        )


def _draw_shares(axes: Axes, shares: pd.DataFrame) -> None:
    if shares.empty:
        return say_empty(axes, "No sample sheet")
    shown = shares.head(MOST_COLUMNS)
    seaborn().barplot(
        x=shown["share"],
        y=shown["column"].map(lambda name: clipped(name, 18)),
        color=BLUE,
        width=0.6,
        errorbar=None,
        ax=axes,
    )
    axes.xaxis.set_major_formatter(percent_tick)
    axes.locator_params("x", nbins=4)
    axes.set(
        title="Variance explained", xlabel="", ylabel="", ylim=(max(4, len(shown)) - 0.5, -0.5)
    )
    return None
