"""The GO terms of cross-species modules: per species, shared between species, and as keywords."""

from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.annotation.enrichment import MIN_SET_SIZE, enrich
from crossmod.annotation.incidence import label_incidence
from crossmod.annotation.ontology import GeneOntology, term_similarity
from crossmod.frames import stack
from crossmod.stats.hypergeometric import overlap_p_value

POOLED = "all species"
# Terms on a larger share of the annotated genes say too little to describe a module.
BROADEST_SHARE = 0.1
REDUNDANT_SIMILARITY = 0.5
MOST_TERMS_COMPARED, MOST_TERMS_PLACED = 300, 120


def enrich_by_species(modules: pd.DataFrame, go: GeneOntology) -> pd.DataFrame:
    """Test each species' part of each module, and the whole, against the clustered genes."""
    members = label_incidence(modules["module"].to_numpy())[1:]
    parts = modules.groupby("species", sort=False).indices
    parts = {name: rows for name, rows in parts.items() if go.annotated[rows].nnz}
    parts[POOLED] = np.concatenate(list(parts.values()))
    tables = {
        name: enrich(members[:, rows], go.annotated[rows], go.terms) for name, rows in parts.items()
    }
    return stack(tables, "species")


def term_overlaps(
    enrichment: pd.DataFrame, modules: pd.DataFrame, go: GeneOntology
) -> pd.DataFrame:
    """Test whether two species' parts of a module are enriched for the same terms."""
    testable = {
        name: set(go.terms["term"][(go.annotated[rows] > 0).sum(axis=0) >= MIN_SET_SIZE])
        for name, rows in modules.groupby("species", sort=False).indices.items()
    }
    enriched = enrichment.groupby(["module", "species"])["term"].agg(set).to_dict()
    rows = []
    for a, b in combinations(testable, 2):
        both = testable[a] & testable[b]
        for module in enrichment["module"].unique():
            first, second = (enriched.get((module, name), set()) & both for name in (a, b))
            if first and second:
                rows.append((module, a, b, len(first & second), len(first), len(second), len(both)))
    counts = ["shared", "terms_a", "terms_b", "testable"]
    table = pd.DataFrame(rows, columns=["module", "species_a", "species_b", *counts])
    table["p_value"] = overlap_p_value(*table[counts].to_numpy().T)
    return table.sort_values(["p_value", "shared"], ascending=[True, False], ignore_index=True)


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
