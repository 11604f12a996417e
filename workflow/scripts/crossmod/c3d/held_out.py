"""Test seeds on samples that had no part in choosing them."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.c3d.residuals import Rows
from crossmod.c3d.seeds import find_seeds
from crossmod.c3d.whitening import Whitened
from crossmod.stats.quadratic_form import squared_length_log_tail

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
LEAST_SHARE = 1e-3  # of a seed's squared weights; less may be rounding error


class RandomGenes:
    """Tests whether weighted genes are more co-expressed than random ones among the `free` genes.

    The statistic is the squared length of the weighted sum of the genes' unit vectors, which is the
    weighted sum of their correlations. With the same weights on random genes the sum is close to
    normal, with the mean and covariance of all genes, so a factor that moves every gene is part of
    the null. Unit vectors have lighter tails than the normal, which errs on the safe side.
    A gene that is silent in a condition, and so a row of zeros, takes no part there.
    """

    def __init__(self, conditions: Sequence[Whitened], free: Mask, pool: Executor) -> None:
        self._conditions = conditions
        self._varying = np.column_stack([~own.silent for own in conditions]).astype(np.float32)
        shape = len(conditions), max(own.rows.shape[1] for own in conditions)
        self._means, self._variances = np.zeros(shape), np.full(shape, 1e-12)
        moments = pool.map(lambda own: own.moments(free), conditions)
        for at, (mean, covariance) in enumerate(moments):
            variances, axes = np.linalg.eigh(covariance)
            self._means[at, : len(mean)] = mean @ axes
            self._variances[at, : len(mean)] += np.maximum(variances, 0)

    def log_p(self, weights: sparse.csr_array) -> Array:
        """Give log P for each row of `weights` in each condition."""
        totals = [own.sums(weights) for own in self._conditions]
        return self._log_tail(totals, weights, self._varying)

    def log_p_of(self, weights: Array) -> Array:
        """Give log P in each condition for one weight per gene."""
        genes = np.flatnonzero(weights != 0)
        totals = [own.sum_of(genes, weights[genes])[None] for own in self._conditions]
        return np.asarray(self._log_tail(totals, weights[None, genes], self._varying[genes])[0])

    def _log_tail(
        self, totals: list[Rows], weights: sparse.csr_array | Array, varying: Rows
    ) -> Array:
        squares = weights**2
        least = LEAST_SHARE * np.maximum(squares.sum(axis=1), 1e-12)
        scales = np.maximum(squares @ varying, least[:, None], dtype=float)
        observed = np.column_stack([np.square(total).sum(axis=1) for total in totals]) / scales
        means = (weights @ varying / np.sqrt(scales))[:, :, None] * self._means
        return squared_length_log_tail(observed, self._variances, means)


class Seeds(NamedTuple):
    weights: sparse.csr_array  # seeds by genes
    log_p: Array  # seeds by conditions
    tested_by: list[RandomGenes]


def cross_test(
    first: Sequence[Whitened], second: Sequence[Whitened], free: Mask, pool: Executor
) -> Seeds:
    """Find seeds among the `free` genes in each half, and test them in the other."""
    genes = np.flatnonzero(free)
    to_all_genes = sparse.eye_array(len(free), format="csr", dtype=np.float32)[genes]
    weights, log_p, tested_by = [], [], []
    for finding, testing in ((first, second), (second, first)):
        found = find_seeds([own.rows for own in finding], genes, pool) @ to_all_genes
        test = RandomGenes(testing, free, pool)
        weights.append(found)
        log_p.append(test.log_p(found))
        tested_by += [test] * found.shape[0]
    return Seeds(sparse.vstack(weights, format="csr"), np.vstack(log_p), tested_by)
