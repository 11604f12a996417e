"""The cost laid out for moving one node at a time, where a node is a gene or a group of genes.

Indices are unsigned throughout, which spares numba a test for negative values at every access.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.compiled import njit
from crossmod.orthoclust.cost import Terms
from crossmod.orthoclust.graph import Graph

Index = int | np.uint32
Indices = NDArray[np.uint32]


class Level(NamedTuple):
    """Three sparse tables with a row per node; row i spans starts[i] to starts[i + 1]."""

    link_starts: Indices
    neighbors: Indices
    rewards: NDArray[np.float32]
    triplet_starts: Indices
    partners: Indices  # the two other nodes of a triplet
    degree_starts: Indices
    species: Indices
    degrees: NDArray[np.float64]  # positive and negative, for each species in the node
    triplet_reward: float
    n_species: int

    @property
    def n_nodes(self) -> int:
        return len(self.link_starts) - 1


def gene_level(graph: Graph, terms: Terms, unit: float) -> Level:
    """Lay out the terms with a node per gene, measuring the cost in multiples of `unit`."""
    n_genes = len(graph.species)
    link_starts, links = group_by(terms.pairs.ravel().astype(np.uint32), n_genes)
    triplet_starts, corners = group_by(terms.triplets.ravel().astype(np.uint32), n_genes)
    partners = terms.triplets[:, [1, 2, 0, 2, 0, 1]].reshape(-1, 2)
    return Level(
        link_starts=link_starts,
        neighbors=terms.pairs.ravel()[links ^ 1].astype(np.uint32),
        rewards=(terms.rewards / unit).astype(np.float32)[links // 2],
        triplet_starts=triplet_starts,
        partners=partners[corners].astype(np.uint32, order="C"),
        triplet_reward=terms.triplet_reward / unit,
        degree_starts=np.arange(n_genes + 1, dtype=np.uint32),
        species=graph.species.astype(np.uint32),
        degrees=terms.degrees / np.sqrt(unit),
        n_species=graph.n_species,
    )


@njit(cache=True, nogil=True)
def group_by(keys: Indices, n_keys: int) -> tuple[Indices, Indices]:
    """Counting sort: give where each key's run starts, and the positions in order of key."""
    starts = np.zeros(n_keys + 2, np.uint32)
    for key in keys:
        starts[key + 2] += 1
    for key in range(n_keys):
        starts[key + 2] += starts[key + 1]
    order = np.empty(len(keys), np.uint32)
    for position, key in enumerate(keys):
        order[starts[key + 1]] = position
        starts[key + 1] += 1
    return starts[:-1], order


@njit(cache=True, nogil=True)
def list_once(key: Index, found: Indices, count: int, seen: NDArray) -> int:
    """Append a key to the first `count` of `found` unless it is `seen`; give the new count."""
    # Always writing avoids a branch that cannot be predicted, but `found` needs one spare entry.
    found[np.uint32(count)] = key
    count += 1 - seen[key]
    seen[key] = 1
    return count


@njit(cache=True, nogil=True, inline="always")
def gather_rewards(
    level: Level, labels: Indices, node: Index, rewards: NDArray, seen: NDArray, found: Indices
) -> int:
    """Add to `rewards` what the node's links and triplets would earn in each module.

    Its own module and those of its neighbours are listed in `found`, its own first, and marked in
    `seen`. Returns their number. The caller clears these entries of `rewards` and `seen`.
    """
    count = list_once(labels[node], found, 0, seen)
    for link in range(level.link_starts[node], level.link_starts[node + 1]):
        label = labels[level.neighbors[link]]
        count = list_once(label, found, count, seen)
        rewards[label] += level.rewards[link]
    # A triplet's partners are also linked to the node as orthologs, so their module is listed.
    for triplet in range(level.triplet_starts[node], level.triplet_starts[node + 1]):
        label = labels[level.partners[triplet, 0]]
        if label == labels[level.partners[triplet, 1]]:
            rewards[label] += level.triplet_reward
    return count


@njit(cache=True, nogil=True, inline="always")
def null_penalty(level: Level, totals: NDArray, node: Index, label: Index) -> float:
    """Give the null model's charge for joining a module whose totals exclude the node."""
    penalty = 0.0
    for entry in range(level.degree_starts[node], level.degree_starts[node + 1]):
        species = level.species[entry]
        penalty += (
            level.degrees[entry, 0] * totals[label, species, 0]
            - level.degrees[entry, 1] * totals[label, species, 1]
        )
    return penalty


@njit(cache=True, nogil=True, inline="always")
def add_degrees(level: Level, totals: NDArray, node: Index, label: Index, sign: float) -> None:
    """Add the node to (+1) or take it from (-1) the totals of modules x species x signs."""
    for entry in range(level.degree_starts[node], level.degree_starts[node + 1]):
        species = level.species[entry]
        totals[label, species, 0] += sign * level.degrees[entry, 0]
        totals[label, species, 1] += sign * level.degrees[entry, 1]
