"""Complete linkage on 1 - r, in four bytes per pair of genes."""

import heapq

import numpy as np
from numpy.typing import NDArray

from crossmod.compiled import njit

BLOCK_ROWS = 128


def complete_linkage(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Give the tree of two or more unit rows, as a linkage matrix of scipy.cluster.hierarchy."""
    genes = len(rows)
    # The distance of genes i < j is at offsets[i] + j.
    offsets = np.arange(genes - 1, -1, -1).cumsum() - genes
    distances = np.empty(genes * (genes - 1) // 2, np.float32)
    for top in range(0, genes, BLOCK_ROWS):
        for gene, r in enumerate(rows[top : top + BLOCK_ROWS] @ rows[top:].T, start=top):
            later = distances[offsets[gene] + gene + 1 : offsets[gene] + genes]
            np.subtract(1, r[gene - top + 1 :], out=later)
    return np.asarray(_merge_closest(distances, offsets))


@njit(cache=True, nogil=True)
def _merge_closest(
    distances: NDArray[np.float32], offsets: NDArray[np.int64]
) -> NDArray[np.float64]:
    """Merge the closest two clusters until one is left. Overwrites `distances`.

    A cluster lives in the row of its last gene, and is queued with its nearest later cluster.
    Merging only lengthens distances, so an outdated entry can wait until it reaches the front.
    """
    genes = len(offsets)
    tree = np.empty((genes - 1, 4))
    active, nodes, sizes = np.arange(genes), np.arange(genes), np.ones(genes)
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
        for other in active:
            if other != kept:
                to_kept = offsets[min(other, kept)] + max(other, kept)
                to_gone = offsets[min(other, gone)] + max(other, gone)
                distances[to_kept] = max(distances[to_kept], distances[to_gone])
    return tree


@njit(cache=True, nogil=True)
def _nearest_later(
    distances: NDArray[np.float32], offsets: NDArray[np.int64], active: NDArray[np.int64], gene: int
) -> tuple[np.float32, int, int]:
    least, nearest = np.float32(np.inf), gene
    for other in active[np.searchsorted(active, gene) + 1 :]:
        if distances[offsets[gene] + other] < least:
            least, nearest = distances[offsets[gene] + other], other
    return least, gene, nearest
