"""IsoRank and the single-species clusterings, on simulated data and one thread.

k-means and the tree are one library call each, so they are not timed against those.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from threadpoolctl import threadpool_limits

from crossmod import coexpression_network
from crossmod.baselines.isorank import ALPHA, STEPS, isorank
from crossmod.baselines.single_species import cluster_count, pam
from crossmod.expression.correlation import unit_rows
from harness import Row, timed
from r_peer import timed_in_r

SAMPLES = 40


def profiles(genes: int) -> np.ndarray:
    """Draw unit rows in noisy groups of about 100."""
    rng = np.random.default_rng(genes)
    centres = rng.normal(size=(genes // 100, SAMPLES))
    return unit_rows(rng.choice(centres, genes) + rng.normal(0, 1.5, (genes, SAMPLES)))


def network(genes: int) -> sparse.csr_array:
    edges = coexpression_network(pd.DataFrame(profiles(genes)), mode="paper")
    ends = edges["gene_a"].astype(int), edges["gene_b"].astype(int)
    half = sparse.csr_array((edges["weight"].abs(), ends), (genes, genes))
    return half + half.T


def plain_isorank(
    first: sparse.csr_array, second: sparse.csr_array, similarity: sparse.coo_array
) -> np.ndarray:
    down, across = ((own / own.sum(axis=0)).tocsr().astype(np.float32) for own in (first, second))
    down, prior = ALPHA * down, (similarity / similarity.sum()).astype(np.float32)
    scores = prior.toarray()
    for _ in range(STEPS):
        scores = (across @ (down @ scores).T).T
        scores[prior.coords] += (1 - ALPHA) * prior.data
    return scores


def isorank_rows(shape: tuple[int, int]) -> Iterator[Row]:
    similarity = sparse.random_array(shape, density=1 / shape[0], rng=0)
    inputs = *map(network, shape), similarity
    ours, peer = timed(partial(isorank, *inputs), 2), timed(partial(plain_isorank, *inputs))
    note = (
        f"scores sum to 1, and their differences to {np.abs(ours.result - peer.result).sum():.0e}"
    )
    task = f"IsoRank scores, {shape[0]:,} x {shape[1]:,} genes"
    yield Row(task, "CPU s", ours.cpu, "SciPy's sparse products", peer.cpu, note)


def pam_rows(genes: int) -> Iterator[Row]:
    rows, clusters = profiles(genes), cluster_count(genes)
    ours = timed(partial(pam, rows, clusters, 0), 2)
    parts = (rows[ours.result == label] for label in range(clusters))
    loss = genes - sum((part @ part.sum(axis=0)).max() for part in parts)
    tables = [pd.DataFrame(rows), pd.DataFrame([clusters])]
    peer, _ = timed_in_r(Path(__file__).with_name("cluster_pam.R"), tables, threads=1)
    note = f"calls kmedoids; mean distance to medoid {loss / genes:.3f}, R's {peer.result[0]:.3f}"
    task = f"PAM, {genes:,} genes x {SAMPLES}"
    yield Row(task, "CPU s", ours.cpu, "R's cluster::pam, FasterPAM", peer.cpu, note)


def run() -> Iterator[Row]:
    with threadpool_limits(1):
        for shape in (2000, 1500), (9000, 7000):
            yield from isorank_rows(shape)
        for genes in 2000, 8000:
            yield from pam_rows(genes)
