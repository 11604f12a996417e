"""The semantic similarity of GO terms, and long lists of terms reduced by it."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.sets.gene_sets import GeneSets

# Terms on a larger share of the annotated genes say too little to describe a module.
BROADEST_SHARE = 0.1
REDUNDANT_SIMILARITY = 0.5
MOST_TERMS_COMPARED = 300


def term_similarity(ancestors: sparse.csr_array, shares: NDArray, terms: NDArray) -> NDArray:
    """Give Lin's (1998) similarity of `terms`, from each term's share of the annotated genes.

    It is twice the information of the most informative common ancestor over the sum of their own.
    """
    information = -np.log(shares)
    rows = ancestors[terms]
    common = np.zeros((len(terms), len(terms)))
    by_ancestor = rows.tocsc()
    used = np.unique(rows.indices)
    for ancestor in used[np.argsort(information[used])]:
        below = by_ancestor.indices[by_ancestor.indptr[ancestor] : by_ancestor.indptr[ancestor + 1]]
        common[np.ix_(below, below)] = information[ancestor]
    own = information[terms]
    return np.divide(2 * common, own[:, None] + own, out=np.eye(len(own)), where=common > 0)


def with_representatives(
    enriched: pd.DataFrame, go: GeneSets
) -> tuple[pd.DataFrame, NDArray[np.float64]]:
    """Going down by significance, let a term stand for all later ones that are like it."""
    positions = go.positions.get_indexer(enriched["term"])
    kept = np.flatnonzero(go.shares[positions] <= BROADEST_SHARE)[:MOST_TERMS_COMPARED]
    similarity = term_similarity(go.ancestors, go.shares, positions[kept])
    represents, free = np.zeros(len(kept), int), np.ones(len(kept), bool)
    for term in range(len(kept)):
        if free[term]:
            alike = free & (similarity[term] >= REDUNDANT_SIMILARITY)
            represents[term], free = alike.sum(), free & ~alike
    table = enriched.iloc[kept].assign(share=go.shares[positions[kept]], represents=represents)
    return table, similarity
