"""Other ways to minimise the signed OrthoClust cost of two or three species, and graphs to try."""

import subprocess
from collections.abc import Callable

import igraph
import leidenalg
import numpy as np
from numba import njit
from numpy.typing import NDArray

from crossmod.orthoclust.cost import Cost
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.level import Level
from harness import ROOT

# No peer can reward triplets.
COST = Cost(kappa=3.0, signed=True, triplets=False)


def study_graph(study: str) -> Graph:
    """Read a built-in study's graph, which the workflow makes on first use."""
    target = f"results/{study}/work/graph.npz"
    if not (ROOT / target).exists():
        subprocess.run([ROOT / "run", target, "--cores", "all"], cwd=ROOT, check=True)
    with np.load(ROOT / target) as arrays:
        return Graph(**arrays)


def leidenalg_multiplex(graph: Graph, kappa: float) -> Callable[[int], NDArray]:
    """Set up our exact cost as layers; the result runs the default two iterations from a seed."""
    n_genes = len(graph.species)
    layers, layer_weights = [], []
    for species in range(graph.n_species):
        for sign in (1, -1):
            chosen = (graph.species[graph.edges[:, 0]] == species) & (sign * graph.edge_weights > 0)
            layers.append(igraph.Graph(n_genes, graph.edges[chosen].tolist()))
            layer_weights.append(sign / 2)
    orthologs = igraph.Graph(n_genes, graph.orthologs.tolist())

    def optimise(seed: int) -> NDArray:
        partitions = [leidenalg.RBConfigurationVertexPartition(layer) for layer in layers]
        partitions.append(
            leidenalg.CPMVertexPartition(
                orthologs, weights=graph.ortholog_weights.tolist(), resolution_parameter=0
            )
        )
        optimiser = leidenalg.Optimiser()
        optimiser.set_rng_seed(seed)
        optimiser.optimise_partition_multiplex(partitions, [*layer_weights, kappa])
        return np.array(partitions[0].membership)

    return optimise


def igraph_leiden(graph: Graph, kappa: float) -> Callable[[], NDArray]:
    """Merge positive edges and orthologs under one null model, which is all that igraph takes."""
    positive = graph.edge_weights > 0
    merged = igraph.Graph(
        len(graph.species), np.concatenate([graph.edges[positive], graph.orthologs]).tolist()
    )
    weights = [*(graph.edge_weights[positive] / 2), *(kappa * graph.ortholog_weights)]
    return lambda: np.array(
        merged.community_leiden("modularity", weights=weights, n_iterations=2).membership
    )


@njit(cache=True)
def plain_heat_bath(
    level: Level, labels: NDArray, q: int, temperature: float, sweeps: int, rng: np.random.Generator
) -> None:
    """Sweep as the paper describes it, weighing each of the q labels at every update."""
    totals = np.zeros((level.n_species, 2, q))
    for gene in range(len(labels)):
        totals[level.species[gene], :, labels[gene]] += level.degrees[gene]
    weights = np.empty(q)
    for _ in range(sweeps):
        for gene in rng.permutation(len(labels)):
            species = level.species[gene]
            positive, negative = level.degrees[gene, 0], level.degrees[gene, 1]
            totals[species, 0, labels[gene]] -= positive
            totals[species, 1, labels[gene]] -= negative
            for label in range(q):
                weights[label] = (
                    negative * totals[species, 1, label] - positive * totals[species, 0, label]
                )
            for link in range(level.link_starts[gene], level.link_starts[gene + 1]):
                weights[labels[level.neighbors[link]]] += level.rewards[link]
            top, running = weights.max(), 0.0
            for label in range(q):
                running += np.exp((weights[label] - top) / temperature)
                weights[label] = running
            labels[gene] = np.searchsorted(weights, rng.random() * running)
            totals[species, 0, labels[gene]] += positive
            totals[species, 1, labels[gene]] += negative
