"""From the steady cores of a consensus to the single-species parts of `mode: refined`."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from crossmod.orthoclust.consensus import consensus, number_by_size
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.seams import attracting_links

Labels = NDArray[np.int64]

LEAST_PART = 3
# A smaller piece with less of its edges inside is a border between modules, and no module itself.
LEAST_LEAKY_PART, LEAST_INSIDE = 16, 0.6
LEAST_VOTE = 0.25
MOST_STEPS = 10
# A module is too large to read if it has more than this share of a species, and this many genes.
GIANT_SHARE, GIANT_GENES = 0.1, 500
STRICTER_THRESHOLDS = (0.98, 1.0)


def complete_without_giants(
    cores: Labels, graph: Graph, runs: NDArray[np.int32], *, signed: bool
) -> tuple[Labels, Labels]:
    """Do as `complete_modules`, but give a giant the cores that more of the `runs` agree on.

    A few genes can chain several cores into one. A giant that the runs never divide stays.
    """
    modules, pieces = complete_modules(cores, graph, signed=signed)
    most = np.maximum(GIANT_SHARE * np.bincount(graph.species), GIANT_GENES)
    for threshold in STRICTER_THRESHOLDS:
        counts = np.zeros((modules.max() + 1, len(most)))
        np.add.at(counts, (modules, graph.species), modules > 0)
        in_giant = (counts > most).any(axis=1)[modules] & (cores > 0)
        if not in_giant.any():
            break
        stricter = consensus(runs[:, in_giant], threshold=threshold, min_size=LEAST_PART)[0]
        cores = cores.copy()
        cores[in_giant] = np.where(stricter > 0, cores.max() + stricter, 0)
        modules, pieces = complete_modules(cores, graph, signed=signed)
    return modules, pieces


def complete_modules(cores: Labels, graph: Graph, *, signed: bool) -> tuple[Labels, Labels]:
    """Give each gene's module, and its piece: what its own species' edges hold together of that.

    A gene outside the cores joins a module that has over a quarter of its edges, and most of those
    that lead into any module.
    """
    edges = attracting_links(graph, signed=signed).edges
    edges = (edges + edges.T).tocoo()
    degrees = np.bincount(edges.row, edges.data, len(cores))
    pieces = _pieces(cores, edges)
    is_inside = pieces[edges.row] == pieces[edges.col]
    inside = np.bincount(pieces[edges.row], edges.data * is_inside, pieces.max() + 1)
    stands = np.bincount(pieces) >= LEAST_LEAKY_PART
    stands |= inside >= LEAST_INSIDE * np.bincount(pieces, degrees)
    modules = cores * (stands[pieces] & (pieces > 0))
    for _ in range(MOST_STEPS):
        offers = (modules[edges.row] == 0) & (modules[edges.col] > 0)
        cells = edges.row[offers], modules[edges.col[offers]]
        votes = sparse.csr_array(
            (edges.data[offers], cells), (len(cores), modules.max() + 1)
        ).tocoo()
        wins = votes.data > np.maximum(LEAST_VOTE * degrees, votes.sum(axis=1) / 2)[votes.row]
        if not wins.any():
            break
        modules[votes.row[wins]] = votes.col[wins]
    return modules, _pieces(modules, edges)


def _pieces(modules: Labels, edges: sparse.coo_array) -> Labels:
    kept = (modules[edges.row] == modules[edges.col]) & (modules[edges.row] > 0)
    inside = sparse.coo_array((edges.data[kept], (edges.row[kept], edges.col[kept])), edges.shape)
    return number_by_size(connected_components(inside, directed=False)[1] + 1, LEAST_PART)
