"""Networks of partial correlations, beside R's corpcor and fdrtool."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from crossmod.expression.correlation import unit_rows
from crossmod.stats.partial_correlation import significant_pairs
from harness import Row, in_fresh_process
from r_peer import timed_in_r

SAMPLES = 427  # as in the C3D paper's liver data
PEER = "corpcor + fdrtool"


def simulated(genes: int) -> np.ndarray:
    """Draw genes in groups of ten, on a background of five factors."""
    rng = np.random.default_rng(0)
    groups = rng.normal(size=(genes // 10, SAMPLES)).repeat(10, axis=0)
    background = rng.normal(0, 0.3, (genes, 5)) @ rng.normal(size=(5, SAMPLES))
    return groups + background + rng.normal(size=groups.shape)


def count_edges(expression: np.ndarray) -> int:
    return len(significant_pairs(unit_rows(expression), fdr=0.05)[0])


def run() -> Iterator[Row]:
    script = Path(__file__).with_name("corpcor_edges.R")
    for genes in (500, 3000):
        expression = simulated(genes)
        ours, memory = in_fresh_process(count_edges, expression)
        peer, peer_memory = timed_in_r(script, [pd.DataFrame(expression)], threads=1)
        task = f"Partial-correlation edges, {genes:,} genes x {SAMPLES}"
        note = f"{ours.result:,} edges; R finds {peer.result[0]:,.0f}"
        yield Row(task, "CPU s", ours.cpu, PEER, peer.cpu, note)
        yield Row(task, "MB", memory, PEER, peer_memory)

    # R is spared the full size, where each copy of the matrix takes 0.8 GB.
    ours, memory = in_fresh_process(count_edges, simulated(10_000))
    task = f"Partial-correlation edges, 10,000 genes x {SAMPLES}"
    yield Row(task, "CPU s", ours.cpu, note=f"{ours.result:,} edges")
    yield Row(task, "MB", memory)
