"""The higher-order generalised SVD of several conditions, solved in sample space."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import reduce
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import eigs

from crossmod.c3d.spectrum import Spectrum, factor_spectrum, matrix_spectrum
from crossmod.coexpression.parallel import worker_pool

LARGEST_DIRECT_ORDER = 500


class Decomposition(NamedTuple):
    """Real parts of W's leading eigenpairs.

    `vectors` is genes by eigenvalues; a column has length 1 and its largest entry is positive.
    """

    eigenvalues: NDArray[np.float64]
    vectors: NDArray[np.float64]


def decompose(
    matrices: Sequence[NDArray[np.float64]],
    *,
    vectors: int = 10,
    coexpression: bool = False,
    threads: int | None = None,
) -> Decomposition:
    """Find the eigenvectors of W = sum over h != r of E_h E_r^+ / (H (H - 1)).

    Each matrix is genes by samples, with E = X X', or E itself if `coexpression`. Of the
    `vectors` eigenvalues of largest modulus, zeros and the second of a conjugate pair are left
    out. (Xiao et al. 2014, PLoS Genetics 10:e1004006.)

    With E_h = B_h D_h B_h' and B = [B_1 ... B_H], W = B M B', where M has the blocks
    D_h B_h'B_r D_r^-1 off its diagonal. So if M B'B y = lambda y then W B y = lambda B y: a
    problem whose order is the sum of the ranks, whatever the number of genes.
    """
    with worker_pool(threads) as pool:
        spectra = list(pool.map(matrix_spectrum if coexpression else factor_spectrum, matrices))
        starts = np.cumsum([0, *(len(spectrum.values) for spectrum in spectra)])
        if starts[-1] < len(matrices[0]):
            spans = [slice(*ends) for ends in pairwise(starts)]
            values, weights = _leading_eigenpairs(_in_sample_space(spectra, spans, pool), vectors)
            # Seen as pairs of reals, complex weights need no complex copy of the bases.
            pairs = weights.view(np.float64)
            parts = (s.basis @ pairs[span] for s, span in zip(spectra, spans, strict=True))
            loadings = reduce(np.add, parts).view(np.complex128)
        else:
            values, loadings = _leading_eigenpairs(_in_gene_space(spectra), vectors)
    ordered_pairs = len(spectra) * (len(spectra) - 1)
    return Decomposition(values.real / ordered_pairs, _real_directions(loadings))


def _in_sample_space(
    spectra: list[Spectrum], spans: list[slice], pool: Executor
) -> NDArray[np.float64]:
    """Give M B'B."""
    values = np.concatenate([spectrum.values for spectrum in spectra])
    overlap = np.zeros((len(values), len(values)))

    def fill(pair: tuple[int, int]) -> None:
        h, r = pair
        block = spectra[h].basis.T @ spectra[r].basis
        overlap[spans[h], spans[r]], overlap[spans[r], spans[h]] = block, block.T

    list(pool.map(fill, combinations(range(len(spectra)), 2)))
    mixing = overlap * values[:, None] / values
    np.fill_diagonal(overlap, 1)
    return mixing @ overlap


def _in_gene_space(spectra: list[Spectrum]) -> NDArray[np.float64]:
    """Give (sum E_h)(sum E_h^+) - sum E_h E_h^+, for when the ranks add up to the genes or more."""

    def summed_power(power: int) -> NDArray[np.float64]:
        return reduce(np.add, ((basis * values**power) @ basis.T for basis, values in spectra))

    return summed_power(1) @ summed_power(-1) - summed_power(0)


def _leading_eigenpairs(
    matrix: NDArray[np.float64], count: int
) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
    if len(matrix) <= max(LARGEST_DIRECT_ORDER, 8 * count):
        values, vectors = np.linalg.eig(matrix)
    else:
        # Two to spare, so that a conjugate pair at the end comes whole.
        start = np.random.default_rng(0).standard_normal(len(matrix))
        values, vectors = eigs(matrix, count + 2, v0=start, ncv=4 * count + 40, tol=1e-12)
    order = np.lexsort((-values.imag, -np.abs(values)))[:count]
    order = order[(values[order].imag >= 0) & (np.abs(values[order]) > 1e-10)]
    return values[order].astype(complex), np.ascontiguousarray(vectors[:, order], dtype=complex)


def _real_directions(vectors: NDArray[np.complex128]) -> NDArray[np.float64]:
    """Take real parts at the phase that makes them longest: a solver's own phase is arbitrary."""
    real = (vectors * np.exp(-0.5j * np.angle(np.square(vectors).sum(axis=0)))).real
    largest = np.take_along_axis(real, np.abs(real).argmax(axis=0, keepdims=True), axis=0)
    return real * np.sign(largest) / np.linalg.norm(real, axis=0)
