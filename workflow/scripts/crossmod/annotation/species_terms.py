"""The GO terms of cross-species modules: per species, and how far species share them."""

from itertools import combinations

import numpy as np
import pandas as pd

from crossmod.annotation.enrichment import MIN_SET_SIZE, enrich
from crossmod.annotation.incidence import label_incidence
from crossmod.annotation.ontology import GeneOntology
from crossmod.frames import stack
from crossmod.stats.hypergeometric import overlap_p_value

POOLED = "all species"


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
