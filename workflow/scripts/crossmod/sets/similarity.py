"""The GO similarity of genes, without a genes-by-genes matrix.

A gene is a vector over its terms, each weighted by log(n / genes with that term), and similarity is
the cosine (Yan et al. 2014). With unit rows G the similarities are W = G G', so any sum of W over
two groups of genes is the dot product of the groups' summed rows.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse


def gene_vectors(annotated: sparse.csr_array) -> sparse.csr_array:
    """Give G from a genes-by-terms matrix. A gene without an informative term is a zero row."""
    holds = sparse.csr_array(annotated > 0, dtype=float)
    genes = np.count_nonzero(holds.sum(axis=1))
    weighted = holds @ sparse.diags_array(np.log(max(genes, 1) / np.maximum(holds.sum(axis=0), 1)))
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted)


def module_similarity(vectors: sparse.csr_array, members: sparse.csr_array) -> pd.DataFrame:
    """Give the mean similarity of distinct annotated genes within each module and between each two.

    `members` is modules from 1 by genes.
    """
    members = sparse.csr_array(members.multiply(is_annotated(vectors)), dtype=float)
    kept = np.flatnonzero(members.sum(axis=1) >= 2)
    members = members[kept]
    sums, shared = members @ vectors, (members @ members.T).toarray()
    totals = (sums @ sums.T).toarray() - shared
    pairs = np.outer(shared.diagonal(), shared.diagonal()) - shared
    a, b = np.triu_indices(len(kept))
    return pd.DataFrame(
        {"module_a": kept[a] + 1, "module_b": kept[b] + 1, "similarity": totals[a, b] / pairs[a, b]}
    )


def is_annotated(vectors: sparse.csr_array) -> NDArray[np.bool_]:
    return np.asarray(vectors.sum(axis=1) > 0)
