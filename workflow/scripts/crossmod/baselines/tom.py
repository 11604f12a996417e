"""Topological overlap, in single precision and a block of rows at a time."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossmod.compiled import njit
from crossmod.errors import InputError

Matrix = NDArray[np.float64]
Singles = NDArray[np.float32]

# Memory is about 6 bytes times the square of the gene count, and time grows with its cube.
MAX_GENES = 25_000
# Products of weaker links would be denormal numbers, on which processors crawl.
WEAKEST_LINK = 1e-18
CACHED_ROWS = 32
MULTIPLIED_ROWS = 1024


def checked_matrices(matrices: Sequence[ArrayLike], *, fewest: int = 1) -> list[Matrix]:
    """Give finite genes-by-samples arrays of one height, or refuse."""
    arrays = [np.asarray(matrix, dtype=np.float64) for matrix in matrices]
    if len(arrays) < fewest:
        raise InputError(f"Give {fewest} or more conditions, not {len(arrays)}.")
    if any(a.ndim != 2 or min(a.shape) < 3 or len(a) != len(arrays[0]) for a in arrays):
        raise InputError(
            "Give each condition as the same 3 or more genes by 3 or more samples, "
            f"not shapes {[array.shape for array in arrays]}."
        )
    if len(arrays[0]) > MAX_GENES:
        raise InputError(
            f"WGCNA and DiffCoEx compare all pairs of genes and take at most {MAX_GENES:,} genes, "
            f"not {len(arrays[0]):,}: keep fewer, or leave `baselines` out of `analyses`."
        )
    if not all(np.isfinite(array).all() for array in arrays):
        raise InputError("Some values are missing or infinite: remove those genes or impute them.")
    return arrays


def overlap_triangle(strengths: Callable[[slice], Singles], genes: int, power: float) -> Singles:
    """Give the upper triangle, row by row, of the network a = strength ** power.

    TOM_ij = (sum_u a_iu a_uj + a_ij) / (min(k_i, k_j) + 1 - a_ij), with a_ii = 0 and k_i the sum
    of row i. `strengths` gives the asked rows of a symmetric matrix of values from 0 to 1.
    """
    if not 0 < power < np.inf:
        raise InputError(f"The power must be a positive number, not {power}.")
    values = np.empty(genes * genes, np.float32)
    _fill_adjacency(values.reshape(genes, genes), strengths, float(power))
    _overwrite_with_overlaps(values.reshape(genes, genes))
    values.resize(genes * (genes - 1) // 2, refcheck=False)  # in place; no view is left
    return values


@njit(cache=True, nogil=True)
def pair_index(first: int, second: int, genes: int) -> int:
    """Find the pair first < second in a triangle."""
    return first * (2 * genes - first - 3) // 2 + second - 1


def _fill_adjacency(
    adjacency: Singles, strengths: Callable[[slice], Singles], power: float
) -> None:
    weakest = max(WEAKEST_LINK ** (1 / power), WEAKEST_LINK)
    for start in range(0, len(adjacency), CACHED_ROWS):
        rows = slice(start, start + CACHED_ROWS)
        # NumPy's log and exp are vectorised on more processors than its power is.
        logs = np.log(strengths(rows).clip(weakest, 1))
        logs *= power
        np.exp(logs, out=adjacency[rows])
    np.fill_diagonal(adjacency, 0)


def _overwrite_with_overlaps(adjacency: Singles) -> None:
    """Pack the triangle at the start of `adjacency`, over the rows that are no longer needed."""
    genes = len(adjacency)
    degrees = adjacency.sum(axis=1)
    shared = np.empty((min(MULTIPLIED_ROWS, genes), genes), np.float32)
    for start in range(0, genes, MULTIPLIED_ROWS):
        stop = start + MULTIPLIED_ROWS
        rows = adjacency[start:stop]
        block = shared[: len(rows)]
        # NumPy hands a matrix times its own transpose to syrk, which does half the work.
        np.matmul(rows, rows.T, out=block[:, start:stop])
        np.matmul(rows, adjacency[stop:].T, out=block[:, stop:])
        _pack_overlaps(block, start, adjacency, degrees)


@njit(cache=True, nogil=True, error_model="numpy")
def _pack_overlaps(shared: Singles, top: int, adjacency: Singles, degrees: Singles) -> None:
    """Turn rows of the squared adjacency, from row `top` on, into overlaps."""
    triangle = adjacency.ravel()
    for i in range(top, top + len(shared)):
        sums, links = shared[i - top, i + 1 :], adjacency[i, i + 1 :]
        own, others = degrees[i], degrees[i + 1 :]
        out = triangle[pair_index(i, i + 1, len(degrees)) :]
        for j in range(len(links)):
            out[j] = (sums[j] + links[j]) / (min(own, others[j]) - links[j] + np.float32(1))
