"""C3D and our WGCNA against R's WGCNA, which is timed once for both; C3D at other sizes."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from crossmod.baselines.wgcna import consensus_modules
from crossmod.c3d.cluster import cluster_conditions
from crossmod.papers.design import MODES
from crossmod.simulation.conditions import Planted, simulate_conditions
from harness import Row, in_fresh_process, pinned, timed
from r_peer import timed_in_r

THREADS = 1
PEER = "R WGCNA blockwiseConsensusModules"
SHAPE = "5,000 genes x 30 samples x 7 conditions"


def authors_conditions() -> dict[str, pd.DataFrame]:
    paths = {f"condition{h}": pinned(f"c3d_5k_condition{h}") for h in range(1, 8)}
    return {name: pd.read_csv(path, sep=r"\s+", header=None) for name, path in paths.items()}


def cluster_simulated(mode: str, genes: int, samples: int) -> tuple[float, list[int]]:
    """Plant a module in all 7 conditions and one in 4; give CPU seconds and the sizes found."""
    common, differential = range(genes // 30), range(genes // 30, genes // 18)
    planted = [
        Planted(0.5, dict.fromkeys("abcdefg", common)),
        Planted(0.5, dict.fromkeys("aceg", differential)),
    ]
    data = simulate_conditions(dict.fromkeys("abcdefg", samples), planted, genes=genes).expression
    timing = timed(partial(cluster_conditions, data, mode=mode, threads=THREADS), repeats=2)
    return timing.cpu, timing.result.summary["size"].tolist()


def sizes(labels: np.ndarray) -> list[int]:
    return np.bincount(np.array(labels, int))[1:].tolist()


def run() -> Iterator[Row]:
    conditions = authors_conditions()
    script = Path(__file__).with_name("wgcna_consensus.R")
    peer, peer_megabytes = timed_in_r(script, list(conditions.values()), threads=THREADS)
    for mode in MODES:
        ours = timed(partial(cluster_conditions, conditions, mode=mode, threads=THREADS), repeats=3)
        note = f"{THREADS} thread; module sizes {ours.result.summary['size'].tolist()}"
        yield Row(
            f"C3D with validation, mode {mode}, {SHAPE}", "CPU s", ours.cpu, PEER, peer.cpu, note
        )

    matrices = [frame.to_numpy() for frame in conditions.values()]
    consensus_modules([matrix[:500] for matrix in matrices], cut_height=None)  # compiles
    ours, megabytes = in_fresh_process(consensus_modules, matrices)
    note = (
        f"{THREADS} thread; module sizes {sizes(ours.result)}, R's {sizes(peer.result)}; "
        f"adjusted Rand index {adjusted_rand_score(peer.result, ours.result):.3f}"
    )
    yield Row(f"WGCNA, {SHAPE}", "CPU s", ours.cpu, PEER, peer.cpu, note)
    yield Row(f"WGCNA, {SHAPE}", "peak MB", megabytes, PEER, peer_megabytes, "whole process")

    for mode, (genes, samples) in product(MODES, [(1000, 20), (15_000, 29), (15_000, 200)]):
        timing, megabytes = in_fresh_process(cluster_simulated, mode, genes, samples)
        seconds, found = timing.result
        task = f"C3D with validation, mode {mode}, simulated {genes:,} x {samples} x 7"
        yield Row(task, "CPU s", seconds, note=f"{megabytes:.0f} MB; module sizes {found}")
