"""IsoRank's scores for the pairs of genes of two networks (Singh, Xu and Berger 2008)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from crossmod.compiled import njit
from crossmod.errors import InputError

MOST_PAIRS = 1_200_000_000  # 4.8 GB of float32
ALPHA = 0.5
STEPS = math.ceil(math.log(1e-6, ALPHA))  # each shrinks the summed error by ALPHA
PANEL = 64  # columns solved at once, so that they stay in the cache


class Rows(NamedTuple):
    """A CSR matrix for the kernel. Unsigned indices spare numba a check for negative ones."""

    starts: NDArray[np.uint32]
    columns: NDArray[np.uint32]
    weights: NDArray[np.float32]


def check_size(first: int, second: int) -> None:
    """Refuse networks with too many genes for one score per pair."""
    if first * second > MOST_PAIRS:
        raise InputError(
            f"IsoRank scores every pair of genes, and {first:,} x {second:,} is above its limit "
            f"of {MOST_PAIRS:,}. Keep fewer genes, or remove `similarity` from the study."
        )


def isorank(
    first: sparse.csr_array, second: sparse.csr_array, similarity: sparse.coo_array
) -> NDArray[np.float32]:
    """Solve R = alpha W1 R W2' + (1 - alpha) E, with E the similarity at sum 1.

    W = A D^-1, for a network A with degrees D. Iterating from R = E gives the sum over k of
    c_k W1^k E W2'^k, in which a few columns can be finished without the others. So R is written
    once, where the plain iteration would pass over all of it twice a step.
    """
    check_size(*similarity.shape)
    if first.shape < second.shape:  # the work grows with the number of columns
        return isorank(second, first, similarity.T).T
    # This order puts neighbours close together in memory.
    rows, columns = (reverse_cuthill_mckee(own, symmetric_mode=True) for own in (first, second))
    down = _as_rows(_walk(first)[rows][:, rows])
    across = _as_rows(_walk(second).T[columns][:, columns])
    prior = _as_rows(similarity.tocsr()[rows][:, columns] / similarity.sum())

    scores, places = np.empty(similarity.shape, np.float32), np.argsort(columns)
    walked, panels = _aligned_panels(STEPS + 1, len(columns)), _aligned_panels(2, len(rows))
    for left in range(0, len(columns), PANEL):
        own = places[left : left + PANEL]
        walked[0] = 0
        walked[0, own, np.arange(len(own))] = 1
        scores[rows, left : left + PANEL] = _solve(down, across, prior, walked, *panels)[
            :, : len(own)
        ]
    return scores


def _walk(network: sparse.csr_array) -> sparse.csr_array:
    walk = network.astype(float)
    walk.data /= network.sum(axis=0)[walk.indices]
    return walk


def _as_rows(matrix: sparse.sparray) -> Rows:
    csr = matrix.tocsr()
    return Rows(
        csr.indptr.astype(np.uint32), csr.indices.astype(np.uint32), csr.data.astype(np.float32)
    )


def _aligned_panels(count: int, genes: int) -> NDArray[np.float32]:
    """Start the rows at cache lines of 64 bytes, so that no vector load straddles two."""
    spare = np.empty(count * genes * PANEL + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][: len(spare) - 16].reshape(count, genes, PANEL)


def _solve(
    down: Rows,
    across: Rows,
    prior: Rows,
    walked: NDArray[np.float32],
    panel: NDArray[np.float32],
    previous: NDArray[np.float32],
) -> NDArray[np.float32]:
    """Give the columns of R that `walked[0]` marks. Overwrites the rest of the arrays."""
    for step in range(STEPS):
        _multiply(across, 1.0, walked[step], walked[step + 1], add=False)
    # Horner's rule, from the highest power of W1 down.
    _multiply(prior, 1.0, walked[STEPS], panel, add=False)
    for step in reversed(range(STEPS)):
        panel, previous = previous, panel
        _multiply(down, ALPHA, previous, panel, add=False)
        _multiply(prior, 1 - ALPHA, walked[step], panel, add=True)
    return panel


@njit(cache=True, nogil=True)
def _multiply(
    matrix: Rows, factor: float, source: NDArray[np.float32], target: NDArray[np.float32], add: bool
) -> None:
    """Write factor * matrix @ source to `target`, or `add` it."""
    starts, columns, weights = matrix
    for row in range(len(target)):
        if not add:
            for column in range(PANEL):
                target[row, column] = 0
        for entry in range(starts[row], starts[row + 1]):
            weight, other = np.float32(factor) * weights[entry], columns[entry]
            for column in range(target.shape[1]):
                target[row, column] += weight * source[other, column]
