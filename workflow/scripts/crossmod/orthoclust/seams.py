"""Seams: where a module falls into parts that have almost nothing to do with each other.

The cost joins two modules over a single edge once the network is large enough (Fortunato and
Barthelemy 2007, PNAS 104:36), and over a single ortholog if they share no species. Seen on its own
and as one network, at a low resolution, a module suffers from neither. This step is ours.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from crossmod.orthoclust.consensus import number_by_size
from crossmod.orthoclust.cost import Cost, cost_terms
from crossmod.orthoclust.graph import Graph, one_network
from crossmod.orthoclust.runs import Optimizer, anneal

# Seams this weak are easy to find, so one short run is enough.
SEARCH = Optimizer(effort=2)


class Links(NamedTuple):
    """What holds genes together, as genes x genes with each pair once."""

    edges: csr_array
    orthologs: csr_array


def attracting_links(graph: Graph, *, signed: bool) -> Links:
    terms = cost_terms(graph, Cost(kappa=0, signed=signed))
    attracts, shape = terms.rewards > 0, (len(graph.species),) * 2
    return Links(
        csr_array((terms.rewards[attracts], terms.pairs[attracts].T), shape),
        csr_array((graph.ortholog_weights, graph.orthologs.T), shape),
    )


def parts_between_seams(
    genes: NDArray[np.int64], links: Links, *, cohesion: float, min_size: int
) -> NDArray[np.int64]:
    """Number a module's parts from 1, with 0 for genes in those under `min_size`.

    Two parts stay together if they share `cohesion` times the links that chance would give them
    within the module. A one-to-one ortholog weighs as much as all edges of an average gene, so the
    rule is the same whatever kappa, the number of species and the density of the networks.
    """
    edges, orthologs = (each[genes][:, genes] for each in links)
    strength = 2 * edges.sum() / len(genes) or 1
    merged = (edges + strength * orthologs).tocoo()
    network = one_network(len(genes), np.column_stack(merged.coords), merged.data)
    run = anneal(network, Cost(kappa=0, resolution=cohesion), SEARCH, seed=0, runs=[0])
    return number_by_size(run.labels[0] + 1, min_size)
