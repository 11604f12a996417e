"""The GO similarity of genes, without a genes-by-genes matrix.

A gene is a vector over its terms, each weighted by log(n / genes with that term), and similarity is
the cosine (Yan et al. 2014). With unit rows G the similarities are W = G G', so any sum of W over
two groups of genes is the dot product of the groups' summed rows.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.annotation.incidence import label_incidence


def gene_vectors(annotated: sparse.csr_array) -> sparse.csr_array:
    """Give G from a genes-by-terms matrix. A gene without an informative term is a zero row."""
    holds = sparse.csr_array(annotated > 0, dtype=float)
    genes = np.count_nonzero(holds.sum(axis=1))
    weighted = holds @ sparse.diags_array(np.log(max(genes, 1) / np.maximum(holds.sum(axis=0), 1)))
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted)


def module_similarity(vectors: sparse.csr_array, modules: NDArray[np.integer]) -> pd.DataFrame:
    """Give the mean similarity of annotated genes within each module and between each two."""
    sums = label_incidence(modules) @ vectors
    counts = np.bincount(modules, is_annotated(vectors))
    kept = np.flatnonzero(counts[1:] >= 2) + 1
    totals = (sums[kept] @ sums[kept].T).toarray() - np.diag(counts[kept])
    pairs = np.outer(counts[kept], counts[kept]) - np.diag(counts[kept])
    a, b = np.triu_indices(len(kept))
    means = totals[a, b] / pairs[a, b]
    return pd.DataFrame({"module_a": kept[a], "module_b": kept[b], "similarity": means})


def is_annotated(vectors: sparse.csr_array) -> NDArray[np.bool_]:
    return np.asarray(vectors.sum(axis=1) > 0)
