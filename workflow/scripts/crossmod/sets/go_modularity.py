"""The modularity of labels on the network of GO similarities, W = G G' less its diagonal."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.compiled import njit
from crossmod.sets.similarity import is_annotated


def go_modularity(vectors: sparse.csr_array, runs: NDArray[np.integer]) -> NDArray[np.float64]:
    """Give Newman's modularity for each row of labels in `runs`, from the `gene_vectors` G."""
    degrees = vectors @ vectors.sum(axis=0) - is_annotated(vectors)
    total = degrees.sum()
    if total < 1e-9:
        return np.full(len(runs), np.nan)
    by_term = vectors.tocsc()
    terms = by_term.indptr.astype(np.int64), by_term.indices.astype(np.uint32), by_term.data
    within = np.array([_weight_within(*terms, labels) for labels in runs.astype(np.uint32)])
    expected = [np.square(np.bincount(labels, degrees) / total).sum() for labels in runs]
    return np.asarray(within / total - expected)


def consensus_labels(modules: NDArray[np.integer]) -> NDArray[np.int64]:
    """Give each gene of module 0 a label of its own, as it belongs with no other."""
    return np.where(modules > 0, modules, modules.max() + 1 + np.arange(len(modules)))


@njit(cache=True, nogil=True)
def _weight_within(
    starts: NDArray[np.int64],
    genes: NDArray[np.uint32],
    weights: NDArray[np.float64],
    labels: NDArray[np.uint32],
) -> float:
    """Sum W over the ordered pairs of genes that share a label, one term at a time."""
    earlier, total = np.zeros(labels.max() + 1), 0.0
    for term in range(len(starts) - 1):
        own = genes[starts[term] : starts[term + 1]]
        for at, weight in enumerate(weights[starts[term] : starts[term + 1]]):
            label = labels[own[at]]
            total += weight * earlier[label]
            earlier[label] += weight
        for gene in own:
            earlier[labels[gene]] = 0
    return 2 * total
