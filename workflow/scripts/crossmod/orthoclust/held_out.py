"""Annealing runs that each see half of the orthologs, so that the other half can test them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from crossmod.orthoclust.cost import Cost
from crossmod.orthoclust.graph import Graph, one_network
from crossmod.orthoclust.runs import Optimizer, Runs, anneal

# Far from the study's own runs, whose numbers give their seeds.
FIRST_RUN = 2**20
# About the pairs among which a family is sought. False orthologs can chain all families into one.
FAMILY_SCALE = 500


def ortholog_families(graph: Graph) -> NDArray[np.int32]:
    """Label each gene with its family: the connected orthologs, cut at their weakest links."""
    network = one_network(len(graph.species), graph.orthologs, np.ones(len(graph.orthologs)))
    cost = Cost(kappa=0, resolution=len(graph.orthologs) / FAMILY_SCALE / 4)
    return anneal(network, cost, Optimizer(effort=2), seed=0, runs=[0]).labels[0]


def hidden_genes(families: NDArray[np.int32], seed: int, run: int) -> NDArray[np.bool_]:
    """Mark a random half of the families. An odd run hides what the one before it saw."""
    sides = np.random.default_rng([seed, run // 2]).integers(2, size=families.max() + 1)
    return np.asarray(sides[families] == run % 2)


def anneal_held_out(
    graph: Graph,
    cost: Cost,
    optimizer: Optimizer,
    *,
    seed: int,
    runs: Sequence[int],
    threads: int = 1,
) -> Runs:
    """Do as `anneal`, with no ortholog of a hidden gene in the cost."""
    families = ortholog_families(graph)

    def one_run(run: int) -> Runs:
        seen = graph.with_orthologs_of(~hidden_genes(families, seed, run))
        return anneal(seen, cost, optimizer, seed=seed, runs=[FIRST_RUN + run])

    with ThreadPoolExecutor(threads) as pool:
        return Runs(*map(np.concatenate, zip(*pool.map(one_run, runs), strict=True)))
