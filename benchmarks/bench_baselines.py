"""The parts that stand in for R packages, each beside its original, on simulated inputs."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

from crossmod.baselines.diffcoex import differential_modules
from crossmod.baselines.linkage import average_linkage
from crossmod.baselines.tree_cut import cut_tree
from crossmod.baselines.wgcna import consensus_modules
from crossmod.simulation.conditions import Planted, simulate_conditions
from crossmod.stats.fdr import false_discovery_rates
from harness import Row, Timing, in_fresh_process, timed
from r_peer import timed_in_r

DIFFCOEX = "DiffCoEx", differential_modules, "diffcoex_recipe.R"
WGCNA = "WGCNA", consensus_modules, "wgcna_consensus.R"


def simulated(genes: int) -> list[pd.DataFrame]:
    """Give 4 conditions of 40 samples; eight modules hold half of the genes, in 1 to 4 of them."""
    size = genes // 16
    modules = [
        Planted(0.8, dict.fromkeys("abcd"[: 1 + at % 4], range(size * at, size * (at + 1))))
        for at in range(8)
    ]
    data = simulate_conditions(dict.fromkeys("abcd", 40), modules, genes=genes, background=0.2)
    return list(data.expression.values())


def in_r(script: str, tables: list[pd.DataFrame]) -> tuple[Timing, float]:
    return timed_in_r(Path(__file__).with_name(script), tables, threads=1)


def label_agreement(ours: Timing, peer: Timing) -> str:
    index = adjusted_rand_score(peer.result, ours.result)
    return f"{ours.result.max()} modules; adjusted Rand index {index:.3f}"


def largest_gap(ours: np.ndarray, peers: np.ndarray) -> str:
    return f"differ by at most {np.abs(ours - peers).max():.1g}"


def trees(genes: int) -> Iterator[Row]:
    table = simulated(genes)[0]
    similarities = squareform(np.abs(np.corrcoef(table)), checks=False)
    tree = average_linkage(similarities.astype(np.float32))
    ours, peer = timed(partial(cut_tree, tree), repeats=3), in_r("dynamic_tree_cut.R", [table])[0]
    task, note = f"Hybrid tree cut, {genes:,} genes", label_agreement(ours, peer)
    yield Row(task, "CPU s", ours.cpu, "R dynamicTreeCut", peer.cpu, note)


def modules(name: str, method: Callable[..., np.ndarray], script: str, genes: int) -> Iterator[Row]:
    tables = simulated(genes)
    ours = timed(partial(method, tables), repeats=2)  # the first compiles
    megabytes = in_fresh_process(method, tables)[1]
    peer, peer_megabytes = in_r(script, tables)
    task = f"{name}, {genes:,} genes x 40 samples x 4 conditions"
    yield Row(task, "CPU s", ours.cpu, "R WGCNA", peer.cpu, label_agreement(ours, peer))
    yield Row(task, "peak MB", megabytes, "R WGCNA", peer_megabytes, "whole process")


def empirical_null(count: int) -> Iterator[Row]:
    values = np.random.default_rng(count).normal(0, 2, count)
    values[: count // 20] += 8
    ours = timed(partial(false_discovery_rates, values), repeats=3)
    peer = in_r("fdrtool_q_values.R", [pd.DataFrame(values)])[0]
    note = f"q-values {largest_gap(ours.result.q_values, peer.result)}"
    yield Row(f"Empirical-null FDR, {count:,} values", "CPU s", ours.cpu, "fdrtool", peer.cpu, note)


def run() -> Iterator[Row]:
    for genes in (1000, 10_000):
        yield from trees(genes)
    # WGCNA at a larger size is in bench_c3d.py, whose peer it is.
    for case, genes in ((WGCNA, 1000), (DIFFCOEX, 1000), (DIFFCOEX, 5000)):
        yield from modules(*case, genes)
    for count in (5000, 1_000_000):
        yield from empirical_null(count)
