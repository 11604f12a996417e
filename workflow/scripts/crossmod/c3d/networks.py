"""Each condition's co-expression network, as the published method takes it."""

from collections.abc import Sequence
from math import comb

import numpy as np
import pandas as pd

from crossmod.c3d.conditions import Conditions, Matrix, refuse_oversize
from crossmod.errors import InputError
from crossmod.expression.correlation import unit_rows
from crossmod.expression.covariates import adjust
from crossmod.expression.ranks import kendall_rows, spearman_rows

CORRELATIONS = {"pearson": unit_rows, "spearman": spearman_rows, "kendall": kendall_rows}
LEAST_GENES_PER_PAIR = 5


def network_matrices(
    conditions: Conditions,
    samples: pd.DataFrame,
    covariates: Sequence[str],
    *,
    standardize: bool,
    correlation: str,
) -> list[Matrix]:
    """Give each co-expression E itself if that was the input, else a factor X with E = X X'."""
    if correlation == "kendall":
        _check_kendall(conditions)
    matrices = []
    for name in conditions.names:
        matrix = conditions.values(name)
        if covariates:
            matrix = adjust(matrix, samples.loc[samples["condition"] == name, list(covariates)])
        if standardize or correlation != "pearson":
            scale = unit_diagonal if conditions.coexpression else CORRELATIONS[correlation]
            matrix = scale(matrix)
        matrices.append(matrix)
    return matrices


def unit_diagonal(matrix: Matrix) -> Matrix:
    """Turn covariances into correlations; a gene with no positive diagonal entry is left as is."""
    spread = np.sqrt(np.where(matrix.diagonal() > 0, matrix.diagonal(), 1))
    return matrix / np.outer(spread, spread)


def _check_kendall(conditions: Conditions) -> None:
    """Refuse a rank near the gene count, where E's smallest eigenvalues drown the modules in W."""
    genes = len(conditions.genes)
    ranks = {name: comb(table.shape[1], 2) for name, table in conditions.tables.items()}
    refuse_oversize(genes, sum(ranks.values()), "pairs of samples", "use Spearman's correlation")
    for name, rank in ranks.items():
        if genes < LEAST_GENES_PER_PAIR * rank:
            raise InputError(
                f"Condition {name!r} has {rank:,} pairs of samples, so Kendall's correlation needs "
                f"{LEAST_GENES_PER_PAIR * rank:,} genes, not {genes:,}; with fewer, C3D misses "
                "modules. Use `correlation: spearman`."
            )
