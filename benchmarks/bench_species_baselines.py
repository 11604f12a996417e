"""IsoRank and the single-species clusterings, on simulated data and one thread.

k-means is one call of scikit-learn, so it is not timed against it.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import fastcluster
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster.hierarchy import fcluster
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

from crossmod import coexpression_network
from crossmod.baselines.isorank import ALPHA, STEPS, isorank
from crossmod.baselines.single_species import cluster_count, hierarchical, pam
from crossmod.expression.correlation import unit_rows
from harness import Row, in_fresh_process, timed
from r_peer import timed_in_r

SAMPLES = 40


def profiles(genes: int) -> np.ndarray:
    """Draw unit rows in noisy groups of about 100."""
    rng = np.random.default_rng(genes)
    centres = rng.normal(size=(genes // 100, SAMPLES))
    return unit_rows(rng.choice(centres, genes) + rng.normal(0, 1.5, (genes, SAMPLES)))


def network(genes: int) -> sparse.csr_array:
    edges = coexpression_network(pd.DataFrame(profiles(genes)))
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


def our_tree(genes: int) -> np.ndarray:
    with threadpool_limits(1):
        return hierarchical(profiles(genes), cluster_count(genes), 0)


def fastcluster_tree(genes: int) -> np.ndarray:
    """Give fastcluster its distances by matrix products, which is quicker than its own way."""
    rows, distances, end = profiles(genes), np.empty(genes * (genes - 1) // 2), 0
    with threadpool_limits(1):
        for top in range(0, genes, 128):
            for skipped, r in enumerate(rows[top : top + 128] @ rows[top:].T, start=1):
                start, end = end, end + len(r) - skipped
                np.subtract(1, r[skipped:], out=distances[start:end])
    tree = fastcluster.linkage(distances, "complete", preserve_input=False)
    return fcluster(tree, cluster_count(genes), "maxclust")


def tree_rows(genes: int) -> Iterator[Row]:
    ours, peer = (timed(partial(work, genes), 2) for work in (our_tree, fastcluster_tree))
    task = f"Complete linkage, {genes:,} genes x {SAMPLES}"
    note = (
        f"adjusted Rand index of the two cuts {adjusted_rand_score(ours.result, peer.result):.4f}"
    )
    yield Row(task, "CPU s", ours.cpu, "fastcluster", peer.cpu, note)
    memory, peer_memory = (
        in_fresh_process(work, genes)[1] for work in (our_tree, fastcluster_tree)
    )
    yield Row(task, "MB", memory, "fastcluster", peer_memory)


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
        for genes in 3000, 18_000:
            yield from tree_rows(genes)
        for genes in 2000, 8000:
            yield from pam_rows(genes)
