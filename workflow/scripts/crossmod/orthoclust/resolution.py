"""The resolution of `mode: refined`, which keeps modules to a readable size in any network.

Modularity's modules grow with the network (Fortunato and Barthelemy 2007, PNAS 104:36), so the
resolution rises with a species' edges. But a sparse network divides at a high resolution even where
it has no structure, and so a large module without parts is spared.
"""

import numpy as np
from numpy.typing import NDArray

from crossmod.orthoclust.cost import Cost
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.runs import Optimizer, anneal

# Edges of a species, and their resolution. Beyond the last it rises in proportion.
EDGES, RESOLUTIONS = (6_000, 15_000, 62_500), (1, 2.5, 2.5)
# The share of the edges that a random division would cut. Real parts cut far fewer.
MOST_CUT = 0.42
# A module stays whole while the resolution times its share of the edges is at most this.
UNDIVIDED = 0.3


def gene_resolutions(graph: Graph, *, signed: bool) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Give each gene's resolution, and the genes that have edges, with neighbours side by side."""
    edges = graph.edges[graph.edge_weights > 0] if signed else graph.edges
    counts = np.bincount(graph.species[edges[:, 0]], minlength=graph.n_species)
    raised = np.interp(counts, EDGES, RESOLUTIONS) * np.maximum(counts / EDGES[-1], 1)
    raised = raised[graph.species]
    coarse, fine = (
        anneal(graph, Cost(0, signed, resolution), Optimizer(effort=2), seed=0, runs=[0]).labels[0]
        for resolution in (UNDIVIDED, raised)
    )
    inside = edges[coarse[edges[:, 0]] == coarse[edges[:, 1]]]
    module, count = coarse[inside[:, 0]], coarse.max() + 1
    cut = np.bincount(module, fine[inside[:, 0]] != fine[inside[:, 1]], count)
    # Both ends of a random edge fall in one part with a chance of that part's share, squared.
    parts, ends = np.unique(
        coarse[inside].astype(np.int64) * len(fine) + fine[inside], return_counts=True
    )
    totals = np.maximum(np.bincount(module, minlength=count), 1)
    by_chance = totals - np.bincount(parts // len(fine), np.square(ends / 2), count) / totals
    lowered = np.minimum(UNDIVIDED * np.maximum(counts, 1)[graph.species] / totals[coarse], raised)
    linked = np.unique(graph.edges) if len(graph.edges) else np.arange(len(fine))
    order = linked[np.lexsort((fine[linked], coarse[linked]))].astype(np.intp)
    return np.where((cut > MOST_CUT * by_chance)[coarse], lowered, raised), order
