"""Is a module up or down in a condition? All samples are scored on one scale and compared."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.analyses.scores import Loadings, module_loadings
from crossmod.errors import InputError
from crossmod.expression.comparison import Design, against_the_rest, comparison_design
from crossmod.expression.covariates import choose_covariates
from crossmod.expression.misuse import complete_table, listed_members
from crossmod.expression.sheet import tidy_sheet
from crossmod.report.sheet import add_panel, new_sheet
from crossmod.report.style import BLACK, PALETTE, SLANTED, empty_figure, seaborn, slant_labels
from crossmod.report.wording import clipped, counted
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Expression",
    when=lambda study: study.has_expression and (not study.across_species or study.has("samples")),
    needs=["module_traits"],
    tables={
        "module_scores": Result(
            "Module scores",
            "Each module's expression in every sample, on one scale for all conditions.",
            {"score": "In standard deviations within a condition. 0 is the mean of all samples."},
        ),
        "module_levels": Result(
            "Levels by condition",
            "Each module's mean score in a condition against the other conditions, allowing for "
            "subjects and covariates. Tables from different platforms or batches cannot be "
            "compared so.",
            {
                "difference": (
                    "From the mean of the other conditions, in standard deviations within a "
                    "condition."
                ),
                "level": (
                    "The condition in which the module is highest, if the difference passes a "
                    "false discovery rate of 5%."
                ),
            },
        ),
    },
    figures={
        "module_levels": Result(
            "Levels by condition",
            "The scores of the modules whose level differs most between conditions. Each point is "
            "a sample, and a line marks the median.",
            when=lambda study: not study.across_species or study.has("samples"),
        ),
        "trait_scores": Result(
            "Modules by trait",
            "The scores of the modules that follow a trait most closely, against that trait. Each "
            "point is a sample.",
            when=lambda study: study.has("samples"),
        ),
    },
)
LEVEL, MOST_PANELS = 0.05, 8
COLUMNS = ["module", "condition", "difference", "p_value"]
METHODS = (
    "Each module was scored in all samples on one scale, and its level was compared between "
    "conditions by least squares with any covariates and standard errors that are robust to "
    "repeated subjects (Bell and McCaffrey 2002)."
)


def module_levels(
    modules: pd.DataFrame,
    expression: pd.DataFrame,
    samples: pd.DataFrame,
    *,
    covariates: Sequence[str] | None = None,
) -> pd.DataFrame:
    """Test whether each module is higher or lower in a condition than in the others.

    Args:
        modules: Rows of `module` and `gene`.
        expression: Logged genes by samples of all conditions, normalised together.
        samples: A sheet with `sample` and `condition`, and optionally `subject` and covariates.
        covariates: Its columns to allow for; by default those named batch, sex or covariate.

    Returns:
        A row for each module and condition: the `difference` from the mean of the other
        conditions in standard deviations, its `p_value`, and its `q_value` over the table.

    Raises:
        InputError: For raw counts, or a condition with under three subjects.

    Example:
        >>> from crossmod.simulation.conditions import Planted, simulate_conditions
        >>> planted = [Planted(0.6, dict.fromkeys("ab", range(40)))]
        >>> data = simulate_conditions({"a": 20, "b": 20}, planted, genes=100)
        >>> data.expression["b"].iloc[:40] += 2
        >>> expression = pd.concat(data.expression.values(), axis=1)
        >>> samples = pd.DataFrame({"sample": expression.columns, "condition": sorted("ab" * 20)})
        >>> levels = module_levels(data.truth, expression, samples)
        >>> levels.query("q_value < 0.05 and difference > 0")["condition"].tolist()
        ['b']
    """
    expression, sheet = (
        complete_table("expression", expression).rename(columns=str),
        tidy_sheet(samples),
    )
    if (
        not {"sample", "condition"} <= set(sheet)
        or not sheet["sample"].isin(expression.columns).all()
    ):
        raise InputError(
            "`samples` needs the columns sample and condition, and its samples must be columns of "
            "`expression`."
        )
    design = comparison_design(sheet.reset_index(drop=True), choose_covariates(sheet, covariates))
    scores = {}
    for module, genes in listed_members(modules).groupby("module")["gene"]:
        if len(own := expression.loc[expression.index.isin(genes), sheet["sample"]]):
            scores[module] = Loadings.of(
                [own[names] for _, names in sheet.groupby("condition")["sample"]]
            ).score(own)[0]
    return _with_q(compare_levels(scores, design))


def compare_levels(scores: Mapping[Any, NDArray[np.float64]], design: Design) -> pd.DataFrame:
    values = np.reshape(list(scores.values()), (len(scores), len(design.conditions)))
    rows = [
        (module, name, *test)
        for name, *tests in against_the_rest(values, design)
        for module, *test in zip(scores, *tests, strict=True)
    ]
    return pd.DataFrame(rows, columns=COLUMNS).sort_values(
        "module", kind="stable", ignore_index=True
    )


def _with_q(levels: pd.DataFrame) -> pd.DataFrame:
    return levels.assign(q_value=benjamini_hochberg(levels["p_value"]))


def run(inputs: Inputs) -> dict[str, Any]:
    dataset, rows, levels = inputs.dataset, [], {}
    for genome in filter(dataset.groups_of, dataset.genomes):
        groups = dataset.groups_of(genome)
        samples = dataset.side_by_side(genome, pd.Index([]))[1]
        scores = {
            module: np.concatenate([loadings.score(dataset.matrices[group])[0] for group in groups])
            for module, loadings in module_loadings(inputs, genome)
        }
        names = [(group, sample) for group in groups for sample in dataset.matrices[group]]
        rows += [
            (module, *name, value)
            for module, own in scores.items()
            for name, value in zip(names, own, strict=True)
        ]
        levels[genome] = pd.DataFrame(columns=COLUMNS)
        if "condition" in samples:
            listed = samples["condition"].notna().to_numpy()
            with suppress(InputError):  # one condition, or too few subjects to compare
                design = comparison_design(samples[listed], dataset.covariates[groups[0]])
                levels[genome] = compare_levels(
                    {module: own[listed] for module, own in scores.items()}, design
                )
    table = _with_q(dataset.joined(levels))
    results = {
        "module_scores": pd.DataFrame(rows, columns=["module", "group", "sample", "score"]),
        "module_levels": table,
    }
    if table.empty:
        return results
    raised = table[(table["q_value"] <= LEVEL) & (table["difference"] > 0)].sort_values(
        "difference", ascending=False
    )
    highest = "up in " + raised.drop_duplicates("module").set_index("module")["condition"].astype(
        str
    )
    differing = table["module"][table["q_value"] <= LEVEL].nunique()
    finding = (
        f"{differing:,} of {counted(table['module'].nunique(), 'module')} differ in their level "
        "of expression between conditions."
    )
    return results | {
        "by_module": highest.to_frame("level"),
        "findings": [finding],
        "methods": METHODS,
    }


def _with_sheet(scores: pd.DataFrame, samples: pd.DataFrame) -> pd.DataFrame:
    """The sheet's first column is the group. Its other names could be any, so they get a prefix."""
    sheet = samples.add_prefix("sheet ").assign(group=samples.iloc[:, 0], sample=samples["sample"])
    return scores.merge(sheet.drop_duplicates(["group", "sample"]), on=["group", "sample"])


def _panels(count: int) -> tuple[Figure, list[Axes]]:
    rows, columns = -(-count // 4), min(count, 4)
    figure, sheet = new_sheet(2.7 * columns, 2.9 * rows - 0.9)
    return figure, [
        add_panel(sheet, 2.7 * (at % 4), 2.9 * (at // 4), 2.1, 1.8) for at in range(count)
    ]


def draw_module_levels(
    module_scores: pd.DataFrame, module_levels: pd.DataFrame, samples: pd.DataFrame
) -> Figure:
    shown = (
        module_levels.sort_values("p_value", kind="stable")
        .drop_duplicates("module")
        .head(MOST_PANELS)
    )
    if shown.empty:
        return empty_figure("No levels could be compared between conditions")
    figure, panels = _panels(len(shown))
    scores = _with_sheet(module_scores[module_scores["module"].isin(shown["module"])], samples)
    for axes, test in zip(panels, shown.to_dict("records"), strict=True):
        own = scores[scores["module"] == test["module"]]
        own = own[own["group"] == test["species"]] if "species" in test else own
        codes, names = pd.factorize(own["sheet condition"])
        jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(own))
        axes.scatter(
            codes + jitter,
            own["score"],
            s=5,
            c=np.take(PALETTE, codes, mode="wrap"),
            alpha=0.7,
            lw=0,
        )
        places = np.arange(len(names))
        axes.hlines(
            own["score"].groupby(codes).median()[places],
            places - 0.35,
            places + 0.35,
            color=BLACK,
            lw=1,
        )
        axes.set_xticks(
            places,
            [clipped(name, 16) for name in names],
            size=7.5 if len(names) < 12 else 5,
            **SLANTED,
        )
        axes.set(
            title=f"Module {test['module']} {test.get('species', '')}\nq = {test['q_value']:.2g}",
            ylabel="Score (SD)",
            xlim=(-0.6, len(names) - 0.4),
        )
    return figure


def draw_trait_scores(
    module_scores: pd.DataFrame, module_traits: pd.DataFrame, samples: pd.DataFrame
) -> Figure:
    tests = (
        module_traits.sort_values("p_value", kind="stable")
        .drop_duplicates("module")
        .groupby("trait")
        .head(2)
        .head(MOST_PANELS)
    )
    if tests.empty:
        return empty_figure("No trait could be tested against a module")
    figure, panels = _panels(len(tests))
    scores = _with_sheet(module_scores[module_scores["module"].isin(tests["module"])], samples)
    for axes, test in zip(panels, tests.itertuples(), strict=True):
        own = scores[(scores["module"] == test.module) & (scores["group"] == test.group)]
        name = max(
            (name for name in samples if test.trait == name or test.trait.startswith(f"{name} = ")),
            key=len,
        )
        if name == test.trait:
            seaborn().scatterplot(
                x=own[f"sheet {name}"].astype(float), y=own["score"], s=10, linewidth=0, ax=axes
            )
            axes.locator_params("x", nbins=3)
        else:
            seaborn().boxplot(
                x=own[f"sheet {name}"].astype(str), y=own["score"], fill=False, fliersize=2, ax=axes
            )
            slant_labels(axes)
        axes.set(
            title=(
                f"Module {test.module} in {clipped(test.group, 16)}\nr = {test.correlation:.2f}, "
                f"q = {test.q_value:.2g}"
            ),
            xlabel=name,
            ylabel="Score (SD)",
        )
    return figure
