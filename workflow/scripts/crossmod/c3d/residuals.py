"""The conditions' genes as standard scores, once covariates and extreme subjects are dealt with."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.coexpression.attractors import correlate_with_sums
from crossmod.coexpression.seeds import component_seeds
from crossmod.coexpression.whitening import Rows, Whitening, row_scales
from crossmod.expression.conditions import Conditions, Matrix, require_freedom, require_subjects
from crossmod.expression.correlation import is_varying
from crossmod.expression.covariates import covariate_basis, residuals
from crossmod.expression.outliers import clip_extremes
from crossmod.expression.ranks import spearman_rows

# In standard deviations: normal values are almost never clipped.
SLACK = 3.0
CACHED_GENES = 1024
MOST_COMPONENTS = 12


class Condition:
    """One condition. `rows` is genes by samples; a gene that does not vary is a row of zeros."""

    def __init__(
        self, name: str, values: Matrix, design: pd.DataFrame, covariates: Sequence[str], rows: Rows
    ) -> None:
        """Fill `rows`, which are this condition's columns of the pooled scores."""
        self.values, self.rows = values, rows
        self.basis = covariate_basis(design[list(covariates)])
        self.freedom = require_freedom(name, self.basis)
        self.subjects = pd.factorize(design["subject"], sort=True)[0]
        require_subjects(name, self.subjects)
        for start in range(0, len(values), CACHED_GENES):
            block = slice(start, start + CACHED_GENES)
            clipped = clip_extremes(self._unit_residuals(values[block]), self.subjects, slack=SLACK)
            rows[block] = self._unit_residuals(clipped) * np.sqrt(self.freedom)
        self.whitening = Whitening(rows)
        self._scales = row_scales(rows @ self.whitening.axes)
        self.varies = self._scales > 0

    def _unit_residuals(self, values: Matrix) -> Matrix:
        left = residuals(values, self.basis)
        lengths = np.sqrt(np.einsum("ij,ij->i", left, left))
        # What is left of a gene that is constant, or that covariates explain, is rounding error.
        usable = is_varying(values) & (lengths > 1e-6 * np.ptp(values, axis=1))
        return left * np.divide(1, lengths, out=np.zeros(len(left)), where=usable)[:, None]

    def mean_correlation(self, genes: NDArray[np.integer]) -> float:
        scores = self.rows[genes].astype(float)
        between = np.square(scores.sum(axis=0)).sum() - np.square(scores).sum()
        return between / (self.freedom * len(genes) * (len(genes) - 1))

    def unclipped_profile(self, genes: NDArray[np.integer]) -> Matrix:
        return self._unit_residuals(self.values[genes]).mean(axis=0)

    # The whitened genes, diag(scales) rows axes, are never stored: that would double the memory.
    def whitened(self, genes: NDArray[np.integer]) -> Rows:
        return self.rows[genes] @ self.whitening.axes * self._scales[genes, None]

    def follow(self, weights: sparse.csr_array) -> tuple[Rows, Rows]:
        """Give the whitened genes' sum for each row of `weights`, and their correlations."""
        weights = sparse.csr_array(weights.multiply(self.varies), dtype=np.float32)
        weights.eliminate_zeros()
        used = np.unique(weights.indices)
        sums = weights[:, used] @ self.whitened(used)
        products = (sums @ self.whitening.axes.T) @ self.rows.T
        products *= self._scales
        return sums, correlate_with_sums(products, weights, sums)

    @cached_property
    def seeds(self) -> sparse.csr_array:
        return component_seeds(self.rows, self.whitening, MOST_COMPONENTS)

    @cached_property
    def moments(self) -> tuple[Matrix, Matrix]:
        """The whitened genes' mean and variance along each of their principal axes."""
        genes = self.whitened(np.flatnonzero(self.varies))
        mean = genes.mean(axis=0, dtype=float)
        variances, axes = np.linalg.eigh(genes.T @ genes / len(genes) - np.outer(mean, mean))
        return mean @ axes, np.maximum(variances, 1e-12)


def standard_scores(
    conditions: Conditions,
    samples: pd.DataFrame,
    covariates: Sequence[str],
    correlation: str,
    pool: Executor,
) -> tuple[Rows, list[Condition]]:
    """Give genes by all `samples`, and each condition's part of that."""
    pooled = np.empty((len(conditions.genes), len(samples)), np.float32)

    def prepare(name: str) -> Condition:
        values = conditions.values(name)
        if correlation == "spearman":
            values = spearman_rows(values)
        own = np.flatnonzero(samples["condition"] == name)
        columns = pooled[:, own[0] : own[-1] + 1]
        return Condition(name, values, samples.iloc[own], covariates, columns)

    return pooled, list(pool.map(prepare, conditions.names))
