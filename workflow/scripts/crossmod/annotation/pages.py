"""Choose what a module's page shows: its best terms, and the core of each of its networks."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

MOST_GENES, MOST_EDGES, MOST_TERMS = 40, 150, 5
COEXPRESSION, INTERACTIONS = "Co-expression", "Protein interactions"
NODE_COLUMNS = ["module", "network", "gene", "label", "group"]
EDGE_COLUMNS = ["module", "network", "gene_a", "gene_b", "weight"]
TEST_COLUMNS = ["module", "network", "edges", "expected", "p_value"]
TERM_COLUMNS = ["module", "collection", "name", "p_value"]


class Cores(NamedTuple):
    nodes: pd.DataFrame
    edges: pd.DataFrame


def stack_networks(tables: Mapping[str, pd.DataFrame]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Put the edges of all kinds of network in one table, and their tests in another."""
    edges = [tables["module_edges"].assign(network=COEXPRESSION)]
    tests = []
    if "interactions" in tables:
        edges.append(tables["interaction_edges"].assign(network=INTERACTIONS, weight=1.0))
        tests.append(tables["interactions"].assign(network=INTERACTIONS))
    if "replication" in tables:
        for parts, table in (edges, tables["replication_edges"]), (tests, tables["replication"]):
            parts.append(table.assign(network="Partial correlations in " + table["dataset"]))
    no_tests = pd.DataFrame(columns=TEST_COLUMNS)
    return pd.concat(edges)[EDGE_COLUMNS], pd.concat(tests or [no_tests])[TEST_COLUMNS]


def top_terms(enrichment: pd.DataFrame) -> pd.DataFrame:
    best = enrichment.sort_values("p_value", kind="stable").groupby(["module", "collection"])
    return best.head(MOST_TERMS).sort_index()[TERM_COLUMNS]


def gene_groups(
    labels: pd.Series, highlight: Mapping[str, list[str]], differential: pd.DataFrame | None
) -> pd.Series:
    """Name each gene's group: one that the study marks, or else its largest change of level."""
    groups = pd.Series(None, labels.index, dtype=str)
    if differential is not None and len(differential):
        largest = differential.loc[
            differential["log2_fold"].abs().groupby(differential["gene"]).idxmax()
        ]
        changes = largest["direction"] + " in " + largest["condition"]
        groups = changes.set_axis(largest["gene"]).reindex(labels.index)
    for group, names in highlight.items():
        listed = {name.casefold() for name in names}
        is_listed = labels.str.casefold().isin(listed) | labels.index.str.casefold().isin(listed)
        groups[is_listed] = group
    return groups


def network_cores(
    edges: pd.DataFrame, labels: pd.Series, groups: pd.Series, marked: pd.Index
) -> Cores:
    """Keep the `marked` and the best-linked genes of each network, with neighbours side by side."""
    nodes, kept = [], []
    for (module, network), own in edges.groupby(["module", "network"], sort=False):
        degrees = pd.concat([own["gene_a"], own["gene_b"]]).value_counts().sort_index()
        genes = (degrees + len(own) * degrees.index.isin(marked)).nlargest(MOST_GENES).index
        own = own[own["gene_a"].isin(genes) & own["gene_b"].isin(genes)]
        own = own[own["weight"].abs().rank(method="min", ascending=False) <= MOST_EDGES]
        ends = genes.get_indexer(own["gene_a"]), genes.get_indexer(own["gene_b"])
        links = sparse.csr_array((np.ones(len(own)), ends), shape=(len(genes),) * 2)
        order = genes[reverse_cuthill_mckee(links)]
        nodes += [(module, network, gene, labels[gene], groups[gene]) for gene in order]
        kept += own[EDGE_COLUMNS].to_numpy().tolist()
    return Cores(
        pd.DataFrame(nodes, columns=NODE_COLUMNS), pd.DataFrame(kept, columns=EDGE_COLUMNS)
    )
