"""The association of modules' eigengenes with the traits of a sample sheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.expression.correlation import unit_rows
from crossmod.expression.covariates import covariate_basis, residuals
from crossmod.expression.sheet import is_batch, subject_codes
from crossmod.report.style import empty_figure, heat_map, new_figure, slant_labels
from crossmod.report.wording import counted
from crossmod.stats.contrasts import robust_contrast
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Traits",
    when=lambda study: study.has_expression,
    needs=["eigengenes"],
    tables={
        "module_traits": Result(
            "Trait tests",
            "Each eigengene against each trait, given any covariates. P allows for repeated "
            "subjects.",
            {
                "trait": "A column of the sample sheet, or one of its levels against the others.",
                "samples": "Samples that have a value.",
                "subjects": "The individuals behind them.",
                "correlation": "Of the eigengene with the trait, given the covariates.",
                "traits": (
                    "The traits that the module follows most, at a false discovery rate of 5%."
                ),
            },
        )
    },
    figures={
        "module_traits": Result(
            "Modules against traits",
            "The correlation of each module's eigengene with each trait, within a species or "
            "condition and given any covariates. Dots mark a false discovery rate of 5% over all "
            "the tests.",
            when=lambda study: study.has("samples"),
        )
    },
)
MOST_MODULES, MOST_TRAITS = 40, 40
LEVEL = 0.05
METHODS = (
    "Eigengenes were regressed on each trait and any covariates, with standard errors that are "
    "robust to repeated subjects (Bell and McCaffrey 2002), and the false discovery rate was "
    "controlled over all these tests (Benjamini and Hochberg 1995)."
)
MIN_SUBJECTS = 3
COLUMNS = ["module", "group", "trait", "samples", "subjects", "correlation", "p_value"]


def run(inputs: Inputs) -> dict[str, Any]:
    dataset = inputs.dataset
    # Across conditions that column names the group. Within a species it is a trait like another.
    sheets = {
        name: own if dataset.across_species else own.drop(columns="condition")
        for name, own in sorted(dataset.sheets.items())
    }
    tests = associate_traits(inputs.table("eigengenes"), sheets, dataset.covariates)
    found = (
        tests[tests["q_value"] <= LEVEL].sort_values("p_value").drop_duplicates(["module", "trait"])
    )
    found = found.assign(
        said=[
            f"{trait} ({r:+.2f})"
            for trait, r in zip(found["trait"], found["correlation"], strict=True)
        ]
    )
    results: dict[str, Any] = {"module_traits": tests}
    if len(tests):
        best = found.groupby("module").head(2).groupby("module")["said"].agg(", ".join)
        finding = (
            f"A trait goes with {len(best):,} of {counted(tests['module'].nunique(), 'module')}"
        )
        finding += (
            f"; most closely module {found['module'].iloc[0]}, with {found['said'].iloc[0]}."
            if len(found)
            else "."
        )
        results |= {"by_module": best.to_frame("traits"), "findings": [finding], "methods": METHODS}
    return results


def associate_traits(
    eigengenes: pd.DataFrame,
    sheets: Mapping[str, pd.DataFrame],
    covariates: Mapping[str, Sequence[str]],
) -> pd.DataFrame:
    """Regress each eigengene on each trait and the covariates, within its species or condition.

    A group's sheet has a row for each of its samples, in their order. Its traits are all columns
    but `sample`, `subject` and the covariates. `correlation` is partial, given the covariates;
    P is cluster-robust by subject; q is Benjamini and Hochberg's, over the whole table.
    """
    rows = []
    for group, sheet in sheets.items():
        own = eigengenes[eigengenes["group"] == group]
        if own.empty:
            continue
        modules, values = own["module"].unique(), own["eigengene"].to_numpy()
        values = values.reshape(len(modules), len(sheet))
        subjects = subject_codes(sheet)
        traits = sheet.drop(columns=["sample", "subject", *covariates[group]], errors="ignore")
        for label, trait in _as_numbers(traits):
            known = ~np.isnan(trait)
            if not _varies_between_subjects(trait[known], subjects[known]):
                continue
            basis = covariate_basis(sheet.loc[known, list(covariates[group])])
            counts = known.sum(), len(set(subjects[known]))
            tests = _regress(values[:, known], trait[known], basis, subjects[known])
            rows += [(modules[at], group, label, *counts, *test) for at, test in enumerate(tests)]
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"p_value": float})
    table = table.sort_values("module", kind="stable", ignore_index=True)
    return table.assign(q_value=benjamini_hochberg(table["p_value"]))


def _as_numbers(traits: pd.DataFrame) -> Iterator[tuple[str, NDArray[np.float64]]]:
    """Give numbers as they are, and each level against the rest; of two levels, only the last."""
    for name in traits:
        column = traits[name]
        if column.dtype.kind in "iuf" and not is_batch(name):
            yield name, column.where(np.isfinite(column)).to_numpy(dtype=float)
        else:
            levels = sorted(column.dropna().unique(), key=str)
            for level in levels[1:] if len(levels) == 2 else levels:
                yield f"{name} = {level}", np.where(column.isna(), np.nan, column == level)


def _varies_between_subjects(trait: NDArray[np.float64], subjects: NDArray[np.intp]) -> bool:
    """Refuse a contrast that rests on one or two subjects, whose spread cannot be estimated."""
    commonest = pd.Series(trait).value_counts().index[:2]
    others = (len(set(subjects[trait != value])) for value in commonest)
    return min(others, default=0) >= MIN_SUBJECTS


def _regress(
    values: NDArray[np.float64],
    trait: NDArray[np.float64],
    basis: NDArray[np.float64],
    subjects: NDArray[np.intp],
) -> list[tuple[float, float]]:
    """Give each row's partial correlation and P, or nothing if the covariates leave no test."""
    unexplained = residuals(unit_rows(trait[None]), basis)
    if np.linalg.norm(unexplained) < 1e-6 or len(trait) - basis.shape[1] < 3:
        return []
    direction = unit_rows(unexplained)[0]
    design = np.column_stack([direction, basis])
    _, p_values = robust_contrast(values, design, np.eye(design.shape[1])[0], subjects)
    return list(zip(unit_rows(residuals(values, basis)) @ direction, p_values, strict=True))


def draw_module_traits(module_traits: pd.DataFrame) -> Figure:
    if module_traits.empty:
        return empty_figure("No trait could be tested against a module")
    tests = module_traits.assign(
        column=module_traits["trait"] + " (" + module_traits["group"] + ")"
    )
    shown = _strongest(_strongest(tests, "module", MOST_MODULES), "column", MOST_TRAITS)
    grid = shown.pivot_table(["correlation", "q_value"], "module", "column")
    modules, columns = grid["correlation"].shape
    margin = 0.04 * shown["column"].str.len().max()
    figure = new_figure(max(4, 2 + margin + 0.26 * columns), 1.6 + margin + 0.18 * modules)
    axes = figure.subplots()
    bar = {"label": "Correlation", "shrink": min(1, 16 / modules)}
    heat_map(
        axes,
        grid["correlation"],
        grid["q_value"] <= LEVEL,
        cmap="RdBu_r",
        vmin=-1,
        vmax=1,
        cbar_kws=bar,
    )
    slant_labels(axes)
    title = f"Dots: q ≤ {LEVEL}. Grey: not tested" + "\nModules and traits with the lowest P" * (
        len(shown) < len(tests)
    )
    axes.set(xlabel="Trait", ylabel="Module", title=title, facecolor="#CCCCCC")
    return figure


def _strongest(tests: pd.DataFrame, key: str, count: int) -> pd.DataFrame:
    return tests[tests[key].isin(tests.groupby(key)["p_value"].min().nsmallest(count).index)]
