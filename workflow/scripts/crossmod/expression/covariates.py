"""Regress known covariates out of expression."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError
from crossmod.expression.sheet import is_batch, words_of

NOT_COVARIATES = ("sample", "condition", "subject")
USUAL_COVARIATES = {"batch", "sex", "covariate"}
LEAST_FREEDOM = 2  # with fewer degrees of freedom, every correlation is 1 or -1


def covariate_basis(covariates: pd.DataFrame) -> NDArray[np.float64]:
    """Give an orthonormal basis, samples by rank, of the intercept and the covariates.

    Numbers enter as they are, and text and batch numbers as one indicator per level.
    """
    design = np.ones((len(covariates), 1))
    if covariates.shape[1]:
        batches = {name: str for name in covariates if is_batch(name)}
        columns = pd.get_dummies(covariates.astype(batches), dtype=float).to_numpy(dtype=float)
        columns = columns - columns.mean(axis=0)
        spread = np.linalg.norm(columns, axis=0)
        design = np.column_stack([design, columns[:, spread > 1e-12] / spread[spread > 1e-12]])
    basis, singular_values, _ = np.linalg.svd(design, full_matrices=False)
    return np.asarray(basis[:, singular_values > 1e-8])


def residuals(values: NDArray[np.float64], basis: NDArray[np.float64]) -> NDArray[np.float64]:
    return values - (values @ basis) @ basis.T


def choose_covariates(samples: pd.DataFrame, asked: Sequence[str] | None) -> list[str]:
    """Give the sheet's columns to regress out: those asked for, or else the usual nuisances."""
    columns = {str(name).casefold(): name for name in samples if name not in NOT_COVARIATES}
    if asked is None:
        chosen = [name for name in columns.values() if USUAL_COVARIATES & set(words_of(name))]
    elif unknown := [name for name in asked if name.casefold() not in columns]:
        raise InputError(
            f"The covariates {unknown} are not among the sample sheet's {[*columns.values()]}."
        )
    else:
        chosen = [columns[name.casefold()] for name in asked]
    for name in chosen:
        if len(lacking := samples["sample"][samples[name].isna()]):
            raise InputError(
                f"The covariate {name!r} is missing for {len(lacking)} samples, such as "
                f"{lacking.iloc[0]!r}. Fill it in, or list `covariates` without it."
            )
    return chosen


def adjust(values: NDArray[np.float64], covariates: pd.DataFrame) -> NDArray[np.float64]:
    """Regress the covariates out of each row, keeping its mean."""
    if not covariates.shape[1]:
        return values
    basis = covariate_basis(covariates)
    if len(basis) - basis.shape[1] < LEAST_FREEDOM:
        raise InputError(
            f"The covariates {[*covariates]} use up {basis.shape[1]} of a condition's "
            f"{len(basis)} samples, and {LEAST_FREEDOM} must be left. List fewer `covariates`."
        )
    return residuals(values, basis) + values.mean(axis=1, keepdims=True)
