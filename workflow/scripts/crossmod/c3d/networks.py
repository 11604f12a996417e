"""Each condition's co-expression network, as the published method takes it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmod.expression.conditions import Conditions, Matrix
from crossmod.expression.correlation import unit_rows
from crossmod.expression.covariates import adjust
from crossmod.expression.ranks import kendall_rows, spearman_rows

CORRELATIONS = {"pearson": unit_rows, "spearman": spearman_rows, "kendall": kendall_rows}


def network_matrices(
    conditions: Conditions,
    samples: pd.DataFrame,
    covariates: Sequence[str],
    *,
    standardize: bool,
    correlation: str,
) -> list[Matrix]:
    """Give each co-expression E itself if that was the input, else a factor X with E = X X'."""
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
