"""Independent annealing runs, each fixed by the seed and its own number."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.errors import InputError
from crossmod.orthoclust.cost import Cost, Terms, cost_terms, species_rewards
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.heat_bath import heat_bath
from crossmod.orthoclust.level import Level, gene_level
from crossmod.orthoclust.multilevel import multilevel, settle
from crossmod.orthoclust.random_state import random_state

OPTIMIZERS = ("multilevel", "heat_bath")
# Rewards are summed in single precision, which would lose an edge beside a larger ortholog term.
MAX_KAPPA_PER_WEIGHT = 1_000_000


class Optimizer(NamedTuple):
    """Which optimiser to run, and for how long."""

    name: str = "multilevel"
    effort: int = 6  # multilevel: cycles through the levels; 1 is fastest
    sweeps: int = 10  # heat_bath: sweeps at each temperature
    labels: int = 250  # heat_bath: q, the number of labels
    polish: bool = False  # end by moving each gene to where its own species' network puts it
    # The genes to move; the others stay alone. Neighbours side by side spare the CPU's caches.
    order: NDArray[np.intp] | None = None


class Runs(NamedTuple):
    """One row or entry per run."""

    labels: NDArray[np.int32]  # runs x genes; each run's modules are numbered from 0
    costs: NDArray[np.float64]
    seeds: NDArray[np.int64]
    seconds: NDArray[np.float64]  # CPU time of the run's thread


def anneal(
    graph: Graph,
    cost: Cost,
    optimizer: Optimizer,
    *,
    seed: int,
    runs: Sequence[int],
    threads: int = 1,
) -> Runs:
    """Minimise the cost once for each run number in `runs`.

    A run's result depends on `seed` and its number, never on `threads` or on the other runs.
    """
    _check_settings(optimizer, seed, runs, threads)
    genes = len(graph.species)
    moved = slice(None) if optimizer.order is None else optimizer.order
    if optimizer.order is not None:
        graph = graph.of_genes(optimizer.order)
        cost = cost._replace(resolution=np.broadcast_to(cost.resolution, genes)[moved])
    if optimizer.polish:
        uncoupled = lay_out(graph, cost._replace(kappa=0), optimizer)[1]
    terms, level = lay_out(graph, cost, optimizer)
    result = Runs(
        labels=np.empty((len(runs), genes), np.int32),
        costs=np.empty(len(runs)),
        seeds=np.array([_run_seed(seed, run) for run in runs], np.int64),
        seconds=np.empty(len(runs)),
    )

    def fill_row(row: int) -> None:
        started = time.thread_time()
        state = random_state(result.seeds[row])
        if optimizer.name == "multilevel":
            labels = multilevel(level, state, effort=optimizer.effort)
        else:
            labels = heat_bath(level, state, sweeps=optimizer.sweeps, n_labels=optimizer.labels)
        if optimizer.polish:
            settle(uncoupled, labels, state)
        everyone = np.arange(genes) + labels.max() + 1
        everyone[moved] = labels
        result.labels[row] = np.unique(everyone, return_inverse=True)[1]
        result.costs[row] = -species_rewards(graph, terms, labels).sum()
        result.seconds[row] = time.thread_time() - started

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill_row, range(len(runs))))
    return result


def lay_out(graph: Graph, cost: Cost, optimizer: Optimizer) -> tuple[Terms, Level]:
    """Give what all runs share: the cost's terms, and the genes in units of temperature."""
    terms = cost_terms(graph, cost)
    return terms, gene_level(graph, terms, _temperature_unit(graph, cost, optimizer))


def compile_kernels() -> None:
    """Fill numba's cache, so that jobs that start together do not each compile."""
    path = np.array([[0, 1], [1, 2], [2, 3]], np.int32)
    graph = Graph(
        species=np.array([0, 0, 0, 1], np.int32),
        edges=path[:2],
        edge_weights=np.ones(2),
        orthologs=path[2:],
        ortholog_weights=np.ones(1),
        triplets=np.empty((0, 3), np.int32),
    )
    for name in OPTIMIZERS:
        anneal(graph, Cost(), Optimizer(name), seed=0, runs=[0])


def _temperature_unit(graph: Graph, cost: Cost, optimizer: Optimizer) -> float:
    """Make temperatures follow the weights: the paper's count edges, ours an edge's reward."""
    weight = float(np.abs(graph.edge_weights).mean()) if len(graph.edges) else 1.0
    if cost.kappa > MAX_KAPPA_PER_WEIGHT * weight:
        raise InputError(
            f"kappa ({cost.kappa:g}) is over {MAX_KAPPA_PER_WEIGHT:,} times the mean edge weight "
            f"({weight:g}), so the networks would not count. Lower kappa or rescale the weights."
        )
    return weight / 2 if cost.signed and optimizer.name == "multilevel" else weight


def _run_seed(seed: int, run: int) -> int:
    """Derive 53 bits, which survive any program that reads a table's numbers as floats."""
    return int(np.random.SeedSequence(seed, spawn_key=[run]).generate_state(1, np.uint64)[0]) >> 11


def _check_settings(optimizer: Optimizer, seed: int, runs: Sequence[int], threads: int) -> None:
    if optimizer.name not in OPTIMIZERS:
        raise InputError(f"Unknown optimizer {optimizer.name!r}. Use {' or '.join(OPTIMIZERS)}.")
    for name, value, least in [
        ("effort", optimizer.effort, 1),
        ("sweeps", optimizer.sweeps, 1),
        ("labels", optimizer.labels, 2),
        ("threads", threads, 1),
        ("seed", seed, 0),
        ("A run's number", min(runs, default=0), 0),
    ]:
        if not isinstance(value, int | np.integer) or value < least:
            raise InputError(f"{name} must be a whole number of {least} or more, but is {value}.")


def load_runs(paths: Sequence[str], count: int) -> Runs:
    """Join stored batches of runs, and keep the first `count`."""
    joined: dict[str, NDArray] = {}
    filled = 0
    for path in paths:  # one at a time, so that the labels are never held twice
        with np.load(path) as batch:
            for key in batch:
                part = batch[key][: count - filled]
                if key not in joined:
                    joined[key] = np.empty((count, *part.shape[1:]), part.dtype)
                joined[key][filled : filled + len(part)] = part
        filled += len(part)
    return Runs(**joined)
