"""Sums of co-expression within many sets of genes, with no genes-by-genes matrix.

Random sets share most of their pairs, so each pair is worked out once, a strip of the lower
triangle at a time, and looked up by every set that holds it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.compiled import njit

Indices = NDArray[np.uint32]  # unsigned, which spares the kernel a test for negative ones

STRIP_ROWS = 32


class NestedSets(NamedTuple):
    """Orders of genes, each cut into `levels` segments; a set is an order's first segments."""

    levels: int
    gene_starts: Indices
    genes: Indices  # of each segment, rising
    segment_starts: Indices
    segments: Indices  # that hold each gene


def nested_sets(orders: Sequence[NDArray[np.integer]], sizes: NDArray[np.intp]) -> NestedSets:
    """Cut each order at the rising `sizes`, and what is left of it into one last segment."""
    lengths = np.array([len(order) for order in orders])[:, None]
    counts = np.diff(np.minimum(sizes, lengths), prepend=0, append=lengths)
    genes = np.concatenate(orders, dtype=np.int32)
    starts = np.append(0, counts.cumsum()).astype(np.int32)
    by_gene = sparse.csr_array((np.ones(len(genes), bool), genes, starts)).tocsc()
    by_segment = by_gene.tocsr()  # the round trip sorts each segment
    arrays = by_segment.indptr, by_segment.indices, by_gene.indptr, by_gene.indices
    return NestedSets(len(sizes) + 1, *(array.astype(np.uint32) for array in arrays))


def block_sums(
    matrix: NDArray[np.float64], sets: NestedSets, *, coexpression: bool, absolute: bool
) -> NDArray[np.float64]:
    """Give orders by levels: the sum of E, or |E|, over each set's block, up to one factor.

    `matrix` is E if `coexpression`, else X with E = X X'. The diagonal is included.
    """
    values = (matrix / np.abs(matrix).max()).astype(np.float32)
    columns = None if coexpression else np.ascontiguousarray(values.T)
    sums, passed = np.zeros(len(sets.gene_starts) - 1), sets.gene_starts[:-1].copy()
    genes = len(sets.segment_starts) - 1
    for top in range(0, genes, STRIP_ROWS):
        stop = min(top + STRIP_ROWS, genes)
        strip = values[top:stop] if columns is None else values[top:stop] @ columns[:, :stop]
        _add_strip(np.abs(strip, out=strip) if absolute else strip, top, sets, passed, sums)
    return sums.reshape(-1, sets.levels).cumsum(axis=1)


@njit(cache=True, nogil=True, fastmath={"reassoc"})
def _add_strip(
    strip: NDArray[np.float32],
    top: int,
    sets: NestedSets,
    passed: Indices,
    sums: NDArray[np.float64],
) -> None:
    """Pair each gene with the lower ones of its orders, which end at `passed` in each segment.

    A pair counts towards the later of its two segments.
    """
    for gene in range(top, top + len(strip)):
        row = strip[gene - top]
        for own in sets.segments[sets.segment_starts[gene] : sets.segment_starts[gene + 1]]:
            first = own - own % sets.levels
            for other in range(first, first + sets.levels):
                total = np.float32(0)
                for at in range(sets.gene_starts[other], passed[other]):
                    total += row[sets.genes[at]]
                sums[max(own, other)] += 2 * total
            sums[own] += row[gene]
            passed[own] += 1
