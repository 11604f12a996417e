"""How well independent trials on worm_fly agree under each consensus rule, and at what price.

All rules draw their trials, which are disjoint sets of runs, from one pool.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from annealing_peers import COST, leidenalg_multiplex, study_graph
from crossmod.orthoclust.consensus import confidence_in, consensus
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.level import Level
from crossmod.orthoclust.multilevel import multilevel
from crossmod.orthoclust.random_state import random_state
from crossmod.orthoclust.runs import Optimizer, anneal, compile_kernels, lay_out
from crossmod.orthoclust.splitting import split_at_seams
from crossmod.sets.agreement import overlap
from harness import Row, timed

SEED = 104_729  # not one on which the defaults were chosen
POOL, RUNS = 768, 256
PAPER_RUNS, PAPER_THRESHOLD = (32, 64), 0.95
LEIDENALG_RUNS = 32
# Average linkage needs every distance, so it joins only the largest groups of near-equal genes.
GROUPS, GROUP_THRESHOLD = 3000, 0.99
AVERAGE_THRESHOLDS = (0.85, 0.7)

Rule = Callable[[NDArray], tuple[NDArray, NDArray]]


def run() -> Iterator[Row]:
    graph = study_graph("worm_fly")
    compile_kernels()
    pool = anneal(graph, COST, Optimizer(), seed=SEED, runs=range(POOL), threads=2)
    consensus(pool.labels[:2])  # compiles
    budget = LEIDENALG_RUNS * timed(partial(leidenalg_multiplex(graph, COST.kappa), SEED)).cpu
    paper = partial(consensus, threshold=PAPER_THRESHOLD)
    recombine = partial(recombined, level=lay_out(graph, COST, Optimizer())[1])

    def trials(name: str, rule: Rule, runs: int, count: int = POOL // RUNS) -> Iterator[Row]:
        timings = [timed(partial(rule, pool.labels[i * runs :][:runs])) for i in range(count)]
        yield _agreement(name, [timing.result[0] for timing in timings])
        seconds = runs * pool.seconds.mean() + np.mean([timing.cpu for timing in timings])
        peer = f"{LEIDENALG_RUNS} leidenalg runs"
        yield Row(f"{name}: one trial", "CPU s", seconds, peer, budget, "scaled from one of them")

    for runs in (*PAPER_RUNS, RUNS):
        yield from trials(f"{runs} runs at {PAPER_THRESHOLD}", paper, runs, POOL // runs)
    yield from trials(f"{RUNS} runs at the default threshold", consensus, RUNS)
    yield from trials("the default, which also splits at seams", partial(split, graph=graph), RUNS)
    yield from trials(f"{RUNS // 2} runs, each recombined once", recombine, RUNS // 2)
    for threshold in AVERAGE_THRESHOLDS:
        average = partial(averaged, threshold=threshold)
        yield from trials(f"{RUNS} runs, average linkage at {threshold}", average, RUNS)


def split(labels: NDArray, graph: Graph) -> tuple[NDArray, NDArray]:
    modules = split_at_seams(
        consensus(labels)[0], graph, cohesion=COHESION, signed=COST.signed, min_size=MIN_SIZE
    )
    return modules, confidence_in(modules, labels)


def recombined(parents: NDArray, level: Level) -> tuple[NDArray, NDArray]:
    """Anneal again from what each run shares with the next, and take the children's consensus."""
    children = []
    for first, second in zip(parents, np.roll(parents, 1, axis=0), strict=True):
        shared = np.unique(first.astype(np.int64) * len(first) + second, return_inverse=True)[1]
        # Seeded by the parents, so that trials share no random numbers.
        state = random_state(np.random.default_rng(np.bincount(shared)).integers(2**53))
        children.append(multilevel(level, state, effort=Optimizer().effort, start=shared))
    return consensus(children)


def averaged(labels: NDArray, threshold: float) -> tuple[NDArray, NDArray]:
    """Join groups of genes by their mean co-appearance, where the paper takes the highest."""
    groups = consensus(labels, threshold=GROUP_THRESHOLD, min_size=1)[0] - 1
    leaders = np.unique(groups, return_index=True)[1][:GROUPS]
    tree = linkage(pdist(np.ascontiguousarray(labels[:, leaders].T), "hamming"), "average")
    joined = np.arange(groups.max() + 1)
    joined[: len(leaders)] = fcluster(tree, 1 - threshold, "distance") - 1
    return consensus([joined[groups]])  # numbers the modules and drops the small ones


def _agreement(name: str, trials: list[NDArray]) -> Row:
    overlaps = [overlap(a, b) for a, b in combinations(trials, 2)]
    counts = [modules.max() for modules in trials]
    note = (
        f"{min(overlaps):.2f} to {max(overlaps):.2f} among {len(trials)} trials; "
        f"{min(counts)} to {max(counts)} modules cover {np.mean(np.array(trials) > 0):.1%}; "
        f"largest {max(np.sum(modules == 1) for modules in trials):,} genes"
    )
    return Row(f"{name}: overlap", "share", float(np.mean(overlaps)), note=note)
