"""Complete linkage on 1 - r, in four bytes per pair of genes."""

import heapq

import numpy as np
from numpy.typing import NDArray

from crossmod.compiled import njit

Indices = NDArray[np.uint32]
Singles = NDArray[np.float32]

BLOCK_ROWS = 128


def complete_linkage(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Give the tree of two or more unit rows, as a linkage matrix of scipy.cluster.hierarchy."""
    genes = len(rows)
    # The distance of genes i <= j is at offsets[i] + j. Unsigned indices spare numba a check.
    offsets = np.r_[0, np.arange(genes - 1, 0, -1).cumsum()].astype(np.uint32)
    distances = np.empty(genes * (genes + 1) // 2, np.float32)
    for top in range(0, genes, BLOCK_ROWS):
        for gene, r in enumerate(rows[top : top + BLOCK_ROWS] @ rows[top:].T, start=top):
            np.subtract(1, r[gene - top :], out=distances[offsets[gene] :][gene:genes])
    return np.asarray(_merge_closest(distances, offsets))


@njit(cache=True, nogil=True)
def _merge_closest(distances: Singles, offsets: Indices) -> NDArray[np.float64]:
    """Merge the closest two clusters until one is left. Overwrites `distances`.

    A cluster lives in the row of its last gene, and is queued with its nearest later cluster.
    Merging only lengthens distances, so an outdated entry can wait until it reaches the front.
    """
    genes = len(offsets)
    tree = np.empty((genes - 1, 4))
    active, nodes, sizes = np.arange(genes).astype(np.uint32), np.arange(genes), np.ones(genes)
    queue = [_nearest_later(distances, offsets, active, gene) for gene in range(genes - 1)]
    heapq.heapify(queue)
    for merge in range(genes - 1):
        height, gone, kept = heapq.heappop(queue)
        while sizes[kept] == 0 or distances[offsets[gone] + kept] != height:
            nearest = _nearest_later(distances, offsets, active, gone)
            height, gone, kept = heapq.heappushpop(queue, nearest)

        sizes[kept], sizes[gone] = sizes[kept] + sizes[gone], 0
        tree[merge, 0] = min(nodes[gone], nodes[kept])
        tree[merge, 1] = max(nodes[gone], nodes[kept])
        tree[merge, 2] = max(height, 0)  # r can round to just above 1
        tree[merge, 3] = sizes[kept]
        nodes[kept] = genes + merge

        for at in range(np.searchsorted(active, gone), 0, -1):
            active[at] = active[at - 1]
        active = active[1:]
        _join_rows(distances, offsets, active, gone, kept)
    return tree


@njit(cache=True, nogil=True)
def _join_rows(distances: Singles, offsets: Indices, active: Indices, gone: int, kept: int) -> None:
    """Give `kept` the longer of each of its distances and those of the earlier `gone`."""
    first, second = np.searchsorted(active, gone), np.searchsorted(active, kept)
    low, high = np.uint32(gone), np.uint32(kept)
    for other in active[:first]:
        at = offsets[other] + high
        distances[at] = max(distances[at], distances[offsets[other] + low])
    for other in active[first:second]:
        at = offsets[other] + high
        distances[at] = max(distances[at], distances[offsets[low] + other])
    later = slice(kept + 1, len(offsets))
    own, others = distances[offsets[kept] :][later], distances[offsets[gone] :][later]
    for column in range(len(own)):
        own[column] = max(own[column], others[column])


@njit(cache=True, nogil=True)
def _nearest_later(
    distances: Singles, offsets: Indices, active: Indices, gene: int
) -> tuple[np.float32, int, int]:
    row, least, nearest = distances[offsets[gene] :], np.float32(np.inf), gene
    for other in active[np.searchsorted(active, gene) + 1 :]:
        if row[other] < least:
            least, nearest = row[other], other
    return least, gene, nearest
