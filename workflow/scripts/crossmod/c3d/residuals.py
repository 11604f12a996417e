"""Genes as unit vectors, once the covariates are regressed out."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError
from crossmod.expression.correlation import is_varying
from crossmod.expression.covariates import LEAST_FREEDOM, covariate_basis

Rows = NDArray[np.float32]
CACHED_GENES = 1024


def residual_rows(values: NDArray[np.float64], covariates: pd.DataFrame, where: str) -> Rows:
    """Give each gene's residuals as a unit vector, with one coordinate per degree of freedom.

    The index of `covariates` holds the positions of the samples to use.
    """
    basis = covariate_basis(covariates) if len(covariates) else np.empty((0, 1))
    if len(basis) - basis.shape[1] < LEAST_FREEDOM:
        needed = basis.shape[1] + LEAST_FREEDOM
        raise InputError(
            f"`mode: refined` tests on each half of the subjects, and {where} has {len(basis)} "
            f"samples where {needed} are needed ({2 * needed} in the condition, from several "
            "subjects). Add samples, list fewer `covariates`, or use `mode: paper`."
        )
    free_axes = np.linalg.svd(basis)[0][:, basis.shape[1] :]
    rows = np.empty((len(values), free_axes.shape[1]), np.float32)
    for start in range(0, len(values), CACHED_GENES):
        # Extremes over the samples are quicker to find when each sample is contiguous.
        block = np.asfortranarray(values[start : start + CACHED_GENES, covariates.index])
        left = block @ free_axes
        lengths = np.sqrt(np.einsum("ij,ij->i", left, left))
        # What is left of a gene that is constant, or that covariates explain, is rounding error.
        usable = is_varying(block) & (lengths > 1e-6 * np.ptp(block, axis=1))
        scales = np.divide(1, lengths, out=np.zeros(len(left)), where=usable)
        np.multiply(left, scales[:, None], out=rows[start : start + CACHED_GENES])
    return rows
