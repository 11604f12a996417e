"""Long lists of enriched GO terms, reduced by the terms' semantic similarity."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.annotation.ontology import GeneOntology
from crossmod.annotation.species_terms import POOLED

# Terms on a larger share of the annotated genes say too little to describe a module.
BROADEST_SHARE = 0.1
REDUNDANT_SIMILARITY = 0.5
MOST_TERMS_COMPARED, MOST_TERMS_PLACED = 300, 120


def shared_terms(
    enrichment: pd.DataFrame, overlaps: pd.DataFrame, go: GeneOntology
) -> pd.DataFrame:
    """List each module's terms that two species share, placed by their semantic similarity."""
    columns = ["module", "term", "name", "namespace", "p_value", "share", "represents", "x", "y"]
    tables, shares = [], go.shares
    for module, a, b in overlaps.drop_duplicates("module").iloc[:, :3].itertuples(index=False):
        own = enrichment[(enrichment["module"] == module) & enrichment["species"].isin([a, b])]
        weaker = own.sort_values("p_value")[lambda rows: rows.duplicated("term")]
        # Terms of different namespaces have no common ancestor, so they share no space.
        weaker = weaker[weaker["namespace"] == weaker["namespace"].mode().min()]
        terms, similarity = _with_representatives(weaker.head(MOST_TERMS_PLACED), go, shares)
        if len(terms):
            x, y = _classical_scaling(1 - similarity).T
            tables.append(terms.assign(x=x, y=y)[columns])
    return pd.concat(tables) if tables else pd.DataFrame(columns=columns)


def keywords(enrichment: pd.DataFrame, go: GeneOntology) -> pd.DataFrame:
    """Reduce each module's terms to representatives, as REVIGO does (Supek et al. 2011)."""
    columns = ["module", "term", "name", "namespace", "p_value", "represents"]
    pooled, shares = enrichment[enrichment["species"] == POOLED], go.shares
    tables = [_with_representatives(own, go, shares)[0] for _, own in pooled.groupby("module")]
    table = pd.concat(tables)[columns] if tables else pd.DataFrame(columns=columns)
    return table[table["represents"] > 0]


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


def _with_representatives(
    enriched: pd.DataFrame, go: GeneOntology, shares: NDArray[np.float64]
) -> tuple[pd.DataFrame, NDArray[np.float64]]:
    """Going down by significance, let a term stand for all later ones that are like it."""
    positions = pd.Index(go.terms["term"]).get_indexer(enriched["term"])
    kept = np.flatnonzero(shares[positions] <= BROADEST_SHARE)[:MOST_TERMS_COMPARED]
    similarity = term_similarity(go.ancestors, shares, positions[kept])
    represents, free = np.zeros(len(kept), int), np.ones(len(kept), bool)
    for term in range(len(kept)):
        if free[term]:
            alike = free & (similarity[term] >= REDUNDANT_SIMILARITY)
            represents[term], free = alike.sum(), free & ~alike
    table = enriched.iloc[kept].assign(share=shares[positions[kept]], represents=represents)
    return table, similarity


def _classical_scaling(distances: NDArray[np.float64]) -> NDArray[np.float64]:
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    places = (vectors * np.sqrt(np.maximum(values, 0)))[:, ::-1][:, :2]
    return np.pad(places, [(0, 0), (0, 2 - places.shape[1])])
