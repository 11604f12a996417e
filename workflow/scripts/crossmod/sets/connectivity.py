"""Whether a module's genes are joined by more edges of another network than random genes are."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from crossmod.stats.permutation import permutation_p_value
from crossmod.stats.random_sets import degree_strata, random_edge_counts

DRAWS = 10_000


class Connectivity(NamedTuple):
    summary: pd.DataFrame  # module, genes, edges, expected, p_value
    edges: pd.DataFrame  # module, and the network's columns with measured ids for genes
    null: pd.DataFrame  # module, edges, draws


def connectivity(
    modules: pd.DataFrame,
    genes: pd.Series,
    network: pd.DataFrame,
    *,
    keep_degrees: bool,
    seed: int,
    draws: int = DRAWS,
) -> Connectivity:
    """Compare each module with random sets of as many genes, of like degrees if asked.

    `genes` gives the gene of each measured id that may be drawn, and `network` lists each edge
    between such genes once. In a module's edges, a gene is named by its first id in that module.
    """
    nodes = pd.Index(genes.unique()).sort_values()
    first, second = (nodes.get_indexer(pd.Index(network[end])) for end in ("gene_a", "gene_b"))
    adjacency = sparse.csr_array((np.ones(len(first)), (first, second)), (len(nodes), len(nodes)))
    degrees = np.bincount(np.r_[first, second], minlength=len(nodes))
    strata = degree_strata(degrees) if keep_degrees else np.zeros_like(degrees)

    rows, null = [], []
    edges = [network.head(0).assign(module=0)]
    for module, ids in modules.groupby("module")["gene"]:
        own = genes.reindex(ids).dropna().drop_duplicates()
        members = nodes.get_indexer(pd.Index(own))
        id_of = np.empty(len(nodes), object)
        id_of[members] = own.index
        held = np.isin(np.arange(len(nodes)), members)
        inside = held[first] & held[second]
        named = {"gene_a": id_of[first[inside]], "gene_b": id_of[second[inside]]}
        edges.append(network[inside].assign(module=module, **named))

        counts = random_edge_counts(adjacency, strata, members, draws, np.random.default_rng(seed))
        p_value = float(permutation_p_value(inside.sum(), counts))
        rows.append((module, len(members), inside.sum(), counts.mean(), p_value))
        null += [(module, *tally) for tally in zip(*np.unique_counts(counts), strict=True)]
    return Connectivity(
        pd.DataFrame(rows, columns=["module", "genes", "edges", "expected", "p_value"]),
        pd.concat(edges, ignore_index=True)[["module", *network]],
        pd.DataFrame(null, columns=["module", "edges", "draws"]),
    )
