"""Find gene modules that are common to several conditions or particular to some."""

from collections.abc import Mapping, Sequence

import pandas as pd

from crossmod.c3d.design import describe_columns
from crossmod.c3d.networks import CORRELATIONS
from crossmod.c3d.paper import paper_candidates
from crossmod.c3d.refined import refined_candidates
from crossmod.c3d.tables import ConditionModules, build_tables
from crossmod.c3d.validation import ALL_DRAWS
from crossmod.errors import InputError, require_mode
from crossmod.expression.conditions import check_searchable
from crossmod.expression.covariates import choose_covariates
from crossmod.expression.misuse import refuse_unprepared
from crossmod.expression.sheet import tidy_sheet


def cluster_conditions(
    conditions: Mapping[str, pd.DataFrame],
    *,
    mode: str = "refined",
    seed: int = 0,
    samples: pd.DataFrame | None = None,
    covariates: Sequence[str] | None = None,
    standardize: bool = True,
    correlation: str = "pearson",
    coexpression: bool = False,
    vectors: int = 10,
    error_rate: float = 0.05,
    max_p: float = 0.05,
    absolute: bool = True,
    threads: int | None = None,
) -> ConditionModules:
    """Run C3D (Xiao et al. 2014, PLoS Genetics 10:e1004006) on the genes that all conditions share.

    Args:
        conditions: A logged genes-by-samples table for each condition, indexed by gene id.
        mode: `refined` is this project's extension, `paper` the method as published.
        seed: Fixes the draws of the permutation tests.
        samples: A sheet with the column `sample`, and optionally `condition`, `subject` (or
            `donor`, `patient`, `individual`) and others. It is read as a study's sheet is.
        covariates: Its columns to regress out; by default those named batch, sex or covariate.
        standardize: Centre and scale each gene within each condition (`paper`).
        correlation: `pearson`, `spearman`, or in `paper` mode `kendall`.
        coexpression: The tables are symmetric genes-by-genes matrices (`paper`).
        vectors: How many leading eigenvectors to search (`paper`).
        error_rate: The largest q-value at which a gene is selected (the paper's MER).
        max_p: The largest overall P at which a cluster is reported.
        absolute: Judge clusters by the magnitude of co-expression, whatever its sign (`paper`).
        threads: One per core by default. The result does not depend on it.

    Returns:
        The tables `modules`, `summary` and `candidates`.

    Raises:
        InputError: For raw counts, transposed tables, missing values or too few samples.

    Example:
        >>> from crossmod.simulation.conditions import Planted, simulate_conditions
        >>> planted = [Planted(0.7, {"liver": range(40), "heart": range(40)})]
        >>> data = simulate_conditions({"liver": 30, "heart": 30}, planted, genes=500)
        >>> cluster_conditions(data.expression).summary[["size", "kind"]].values.tolist()
        [[40, 'common']]
    """
    settings = {
        name: value for name, value in locals().items() if name not in ("conditions", "samples")
    }
    if not isinstance(conditions, Mapping) or not all(
        isinstance(table, pd.DataFrame) for table in conditions.values()
    ):
        raise InputError("`conditions` must be a dict of genes-by-samples data frames, by name.")
    if not coexpression:
        refuse_unprepared(conditions)
    sheet = None if samples is None else tidy_sheet(samples)
    return search_conditions(conditions, sheet, **settings)


def search_conditions(
    conditions: Mapping[str, pd.DataFrame],
    samples: pd.DataFrame | None,
    *,
    mode: str,
    seed: int,
    covariates: Sequence[str] | None = None,
    standardize: bool,
    correlation: str,
    coexpression: bool,
    vectors: int,
    error_rate: float,
    max_p: float,
    absolute: bool,
    threads: int | None,
) -> ConditionModules:
    """Do as `cluster_conditions`, for tables whose scale, orientation and sheet are settled."""
    require_mode(mode)
    smallest_p = f"1/{ALL_DRAWS + 1}, the smallest P of {ALL_DRAWS} draws,"
    for name, value, is_valid, expected in [
        ("correlation", correlation, correlation in CORRELATIONS, " or ".join(CORRELATIONS)),
        ("seed", seed, seed >= 0, "0 or more"),
        ("vectors", vectors, vectors >= 1, "1 or more"),
        ("error_rate", error_rate, 0 < error_rate < 1, "above 0 and below 1"),
        ("max_p", max_p, 1 / (ALL_DRAWS + 1) <= max_p <= 1, f"from {smallest_p} to 1"),
    ]:
        if not is_valid:
            raise InputError(f"`{name}` must be {expected}, not {value!r}.")
    if mode == "refined" and (coexpression or correlation == "kendall" or not standardize):
        raise InputError(
            "Co-expression input, Kendall's correlation and `standardize: false` need "
            "`mode: paper`: the refined mode needs and standardises the samples itself."
        )
    if coexpression and correlation != "pearson":
        raise InputError(
            f"Correlation {correlation!r} needs expression tables, but the input is co-expression "
            "already: leave `correlation` out."
        )
    design = describe_columns(conditions, samples)
    nuisances = choose_covariates(
        design, [covariates] if isinstance(covariates, str) else covariates
    )
    checked = check_searchable(
        conditions, {"mode": mode, "coexpression": coexpression, "correlation": correlation}
    )
    if mode == "refined":
        candidates = refined_candidates(
            checked,
            design,
            nuisances,
            correlation=correlation,
            seed=seed,
            error_rate=error_rate,
            max_p=max_p,
            threads=threads,
        )
        return build_tables(checked, candidates, {"core_size": "int64"})

    candidates = paper_candidates(
        checked,
        design,
        nuisances,
        standardize=standardize,
        correlation=correlation,
        seed=seed,
        vectors=vectors,
        error_rate=error_rate,
        max_p=max_p,
        absolute=absolute,
        threads=threads,
    )
    return build_tables(checked, candidates, {"vector": "int64", "eigenvalue": "float64"})
