"""Average linkage on a triangle of similarities."""

from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.baselines.tom import Singles, pair_index
from crossmod.compiled import njit

Integers = NDArray[np.int64]

MIRRORED_ROWS = 16  # one cache line of each column


class Tree(NamedTuple):
    """A dendrogram of n genes on the distance 1 - similarity.

    Row m of `merges` joins two nodes at `heights[m]`, in rising order, and makes node n + m.
    Similarities are kept, not distances: most are so small that 1 - s would lose their digits.
    """

    merges: Integers
    heights: NDArray[np.float64]
    similarities: Singles


def average_linkage(similarities: Singles) -> Tree:
    """Cluster by the nearest-neighbour chain, in time and memory proportional to the pairs."""
    genes = isqrt(2 * len(similarities)) + 1
    square = np.empty((genes, genes), np.float32)
    _unfold(similarities, square)
    pairs, levels = _follow_chains(square)
    order = np.argsort(-levels, kind="stable")
    return Tree(_number_nodes(pairs[order]), 1 - levels[order], similarities)


@njit(cache=True, nogil=True)
def _unfold(triangle: Singles, square: Singles) -> None:
    """Fill all but the diagonal. SciPy's squareform misses the cache at every mirrored value."""
    genes = len(square)
    for top in range(0, genes, MIRRORED_ROWS):
        bottom = min(top + MIRRORED_ROWS, genes)
        for i in range(top, bottom):
            source, target = triangle[pair_index(i, i + 1, genes) :], square[i, i + 1 :]
            for j in range(len(target)):
                target[j] = source[j]
        for j in range(top + 1, genes):
            for i in range(top, min(bottom, j)):
                square[j, i] = square[i, j]


@njit(cache=True, nogil=True)
def _follow_chains(square: Singles) -> tuple[Integers, NDArray[np.float64]]:
    """Give the merges, in no order, each as one gene of either side. Overwrites `square`."""
    genes = len(square)
    pairs, levels = np.empty((genes - 1, 2), np.int64), np.empty(genes - 1)
    active, sizes = np.arange(genes).astype(np.uint32), np.ones(genes)
    chain, length = np.empty(genes, np.int64), 0
    np.fill_diagonal(square, -np.inf)
    for merge in range(genes - 1):
        if length == 0:
            chain[0], length = active[0], 1
        while True:
            row = square[chain[length - 1]]
            # A tie goes to the previous link, so that the chain cannot cycle.
            previous = chain[max(length - 2, 0)]
            nearest, best = previous, row[previous]
            for other in active:
                if row[other] > best:
                    nearest, best = other, row[other]
            if nearest == previous:
                break
            chain[length] = nearest
            length += 1
        length -= 2
        kept, gone = min(chain[length], chain[length + 1]), max(chain[length], chain[length + 1])
        pairs[merge, 0], pairs[merge, 1], levels[merge] = kept, gone, best

        for at in range(np.searchsorted(active, gone), len(active) - 1):
            active[at] = active[at + 1]
        active = active[:-1]
        share = sizes[gone] / (sizes[kept] + sizes[gone])
        sizes[kept] += sizes[gone]
        for other in active:
            mean = (1 - share) * square[kept, other] + share * square[gone, other]
            square[kept, other] = square[other, kept] = mean
        square[kept, kept] = -np.inf
    return pairs, levels


def _number_nodes(pairs: Integers) -> Integers:
    # A cluster lives in the row of its lowest gene, so that gene always names its latest node.
    node = list(range(len(pairs) + 1))
    merges = []
    for made, (kept, gone) in enumerate(pairs.tolist(), len(node)):
        merges.append(sorted((node[kept], node[gone])))
        node[kept] = made
    return np.array(merges)
