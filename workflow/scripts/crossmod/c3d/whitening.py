"""Give the genes equal variance along every axis of the samples."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.c3d.residuals import Rows

Array = NDArray[np.float64]


def principal_axes(rows: Rows) -> tuple[Rows, Array]:
    """Give A such that `rows @ A` has orthonormal columns, and their eigenvalues, largest first."""
    values, directions = np.linalg.eigh((rows.T @ rows).astype(float))
    kept = np.flatnonzero(values > 1e-4 * values.mean())[::-1]
    return (directions[:, kept] / np.sqrt(values[kept])).astype(np.float32), values[kept]


class Whitened:
    """The genes' principal components, with each gene at length 1 again.

    A few broad factors, such as RNA quality, otherwise pass into every eigengene, and any module
    drifts towards them. After this, following an eigengene is Fisher's linear discriminant.

    The whitened genes, diag(scales) rows axes, are never stored: that would double the memory.
    """

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self._axes = principal_axes(rows)[0]
        components = rows @ self._axes
        lengths = np.sqrt(np.einsum("ij,ij->i", components, components))
        self.silent = lengths == 0
        self._scales = np.divide(1, lengths, out=np.zeros_like(lengths), where=~self.silent)

    def sums(self, weights: sparse.csr_array) -> Rows:
        """Give the weighted sum of the genes for each row of `weights`."""
        scaled = weights.data * self._scales[weights.indices]
        weights = sparse.csr_array((scaled, weights.indices, weights.indptr), weights.shape)
        return np.asarray(weights @ self.rows @ self._axes)

    def sum_of(self, genes: NDArray[np.intp], weights: Array) -> Rows:
        """Give one weighted sum, without the cost of making a sparse array."""
        scaled = weights.astype(np.float32) * self._scales[genes]
        return scaled @ self.rows.take(genes, axis=0) @ self._axes

    def products(self, vector: Rows) -> Rows:
        """Give each gene's inner product with `vector`."""
        return np.asarray(self.rows @ (self._axes @ vector) * self._scales)

    def moments(self, chosen: NDArray[np.bool_]) -> tuple[Array, Array]:
        """Give the mean and covariance of the chosen genes that are not silent."""
        count = max(np.count_nonzero(chosen & ~self.silent), 1)
        scales, axes = self._scales * chosen, self._axes.astype(float)
        scaled = self.rows * scales[:, None]
        mean = scales @ self.rows @ axes / count
        return mean, axes.T @ (scaled.T @ scaled) @ axes / count - np.outer(mean, mean)
