"""The OrthoClust cost (Yan et al. 2014, Genome Biology 15:R100).

    Q(A)      = sum over modules c of (weight inside c - resolution * K_c^2 / 4m)
    unsigned:   H = -(      sum_s  Q(|A_s|)            + kappa * O)
    signed:     H = -(1/2 * sum_s (Q(A_s+) - Q(A_s-))  + kappa * O)

K_c is the total degree in c and m the total weight, both of one species and sign. O sums the
weights of the ortholog pairs that share a module and, for three species, counts the
one-to-one-to-one triplets that do. Pairs count once and signed terms are halved, as in the
authors' code, so that kappa means what it does in the paper.

With N > 3 species a gene's ortholog terms would swamp its network terms, so there are no triplets
and pairs are scaled by 2 / (N - 1). That rule is ours.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.errors import InputError
from crossmod.orthoclust.graph import Graph


class Cost(NamedTuple):
    """The settings of H. Without `weighted_orthologs` every ortholog pair weighs 1."""

    kappa: float = 3.0
    signed: bool = True
    resolution: float | NDArray[np.float64] = 1.0  # or one for each gene
    triplets: bool = True
    weighted_orthologs: bool = True


class Terms(NamedTuple):
    """H as rewards for sharing a module, less a null model.

    -H = rewards of the pairs and triplets within a module - sum of (P^2 - N^2) / 2,

    where P and N are the sums of the two columns of `degrees` over one species in one module.
    """

    pairs: NDArray[np.int32]  # network edges, then orthologs
    rewards: NDArray[np.float64]
    triplets: NDArray[np.int32]
    triplet_reward: float
    degrees: NDArray[np.float64]  # genes x (positive, negative), scaled by sqrt(resolution / 2m)


def cost_terms(graph: Graph, cost: Cost) -> Terms:
    """Reduce the cost's settings to the one form that scoring and both optimisers use."""
    for name, value in {"kappa": cost.kappa, "resolution": cost.resolution}.items():
        if not 0 <= np.min(value) <= np.max(value) < np.inf:
            raise InputError(f"{name} must be a finite number of 0 or more, but is {value}.")
    weights = graph.edge_weights / 2 if cost.signed else np.abs(graph.edge_weights)
    degrees = np.zeros((len(graph.species), 2))
    for column, sign in enumerate((1, -1)):
        part = np.maximum(sign * weights, 0)
        degree = np.bincount(graph.edges.ravel(), part.repeat(2), len(graph.species))
        twice_m = np.bincount(graph.species, degree)[graph.species]
        np.divide(degree, np.sqrt(twice_m), out=degrees[:, column], where=twice_m > 0)

    pair_kappa = cost.kappa * min(1, 2 / max(graph.n_species - 1, 1))
    shares = graph.ortholog_weights if cost.weighted_orthologs else np.ones(len(graph.orthologs))
    pairs = np.concatenate([graph.edges, graph.orthologs])
    rewards = np.concatenate([weights, pair_kappa * shares])
    return Terms(
        pairs=pairs[rewards != 0],
        rewards=rewards[rewards != 0],
        triplets=graph.triplets if cost.triplets and cost.kappa > 0 else graph.triplets[:0],
        triplet_reward=float(cost.kappa),
        degrees=degrees * np.sqrt(cost.resolution).reshape(-1, 1),
    )


def total_cost(graph: Graph, cost: Cost, labels: NDArray[np.integer]) -> float:
    """Compute H for one label per gene. Lower is better."""
    return -float(species_rewards(graph, cost_terms(graph, cost), labels).sum())


def species_modularity(
    graph: Graph, labels: NDArray[np.integer], *, signed: bool
) -> NDArray[np.float64]:
    """Give each network's modularity: Q(|A|) / m, or (Q(A+) - Q(A-)) / (m+ + m-) if signed.

    A network without edges has modularity 0.
    """
    rewards = species_rewards(graph, cost_terms(graph, Cost(kappa=0, signed=signed)), labels)
    m = np.bincount(graph.species[graph.edges[:, 0]], np.abs(graph.edge_weights), len(rewards))
    return np.divide(rewards, m / 2 if signed else m, out=np.zeros(len(m)), where=m > 0)


def species_rewards(graph: Graph, terms: Terms, labels: NDArray[np.integer]) -> NDArray[np.float64]:
    """Split -H by species, crediting pairs and triplets to the species of their first gene."""
    labels = np.asarray(labels)
    if labels.shape != graph.species.shape:
        raise InputError(f"Expected {len(graph.species)} labels, one per gene: got {labels.shape}.")
    a, b = terms.pairs.T
    i, j, k = terms.triplets.T
    shared_triplets = (labels[i] == labels[j]) & (labels[i] == labels[k])
    _, group = np.unique(
        labels.astype(np.int64) * graph.n_species + graph.species, return_inverse=True
    )
    positive, negative = (column * np.bincount(group, column)[group] for column in terms.degrees.T)
    by_gene = (
        np.bincount(a, terms.rewards * (labels[a] == labels[b]), len(labels))
        + np.bincount(i, terms.triplet_reward * shared_triplets, len(labels))
        - (positive - negative) / 2
    )
    return np.bincount(graph.species, by_gene).astype(np.float64, copy=False)
