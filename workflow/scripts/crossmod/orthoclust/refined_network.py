"""The network of `mode: refined`: only the edges that a species' own data support."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import betainc, gammainc

from crossmod.coexpression.attractors import STEADY_EVIDENCE, Attractors, find_attractors
from crossmod.coexpression.broad import broad_modules
from crossmod.coexpression.neighbors import Neighbors, top_neighbors
from crossmod.coexpression.parallel import worker_pool
from crossmod.coexpression.seeds import component_seeds, neighborhood_seeds
from crossmod.coexpression.whitening import Rows, Whitening, unit_length
from crossmod.expression.correlation import unit_rows
from crossmod.expression.outliers import clip_extremes, rests_on_few
from crossmod.stats.step_up import benjamini_hochberg

Array = NDArray[np.float64]
Genes = NDArray[np.int64]

# Fewer components than for C3D: single correlations are noisier than those with a module's mean.
LEVELLED_SHARE = 0.6
LEAST_CORRELATION = 0.62
# An edge must reach this share of the mean of either gene's three best.
SHARE_OF_BEST = 0.75
SUPPORT_RANK, SUPPORT_FDR = 4, 0.05
FEW_EDGES, LEAF_EDGES = 3, 2
# Far below any measurement's error, but it gives identical profiles different neighbours.
JITTER = 1e-3
MOST_COMPONENTS = 40
OUTLIER_LEVEL = 0.01
LEAST_SHARE_IN_PARTS = 0.2


def supported_edges(
    values: Array, subjects: NDArray[np.intp], count: int, threads: int
) -> tuple[Genes, Genes]:
    """Give pairs of rows of `values`, some repeated, and the signs of their correlations.

    A gene without an edge is paired with its nearest gene at a sign of 0, so that it stays known.
    """
    unclipped = unit_rows(values)
    rows = unit_rows(clip_extremes(unclipped, subjects, slack=0)).astype(np.float32)
    varies = rows.any(axis=1)
    with worker_pool(threads) as pool:
        whitening = Whitening(rows, LEVELLED_SHARE)
        profiles = unit_length(rows @ whitening.axes)
        neighbors = _nearest(profiles, max(4 * count, SUPPORT_RANK), threads)
        seeds = [component_seeds(rows, whitening, MOST_COMPONENTS), neighborhood_seeds(neighbors)]
        cores = find_attractors(profiles, sparse.vstack(seeds, format="csr"), pool)
        broad = _steady(broad_modules(unclipped.astype(np.float32), whitening), unclipped, subjects)
        pairs, signs = _mutual_edges(neighbors, 2 * count, profiles.shape[1])
        lacks_edges = varies & (
            np.bincount(pairs[signs > 0].ravel(), minlength=len(rows)) < FEW_EDGES
        )
        narrow = _steady(cores, unclipped, subjects)
        added = np.vstack(
            [_edges_within(narrow, rows, lacks_edges, count), *_ties(broad, narrow, count)]
        )
    pairs, signs = np.vstack([pairs, added]), np.r_[signs, np.ones(len(added), int)]
    alone = np.setdiff1d(np.arange(len(rows)), pairs)
    placeholders = np.column_stack([alone, neighbors.partners[alone, 0]])
    return np.vstack([pairs, placeholders]), np.r_[signs, np.zeros(len(alone), int)]


def _steady(modules: Attractors, rows: Array, subjects: NDArray[np.intp]) -> Attractors:
    on_few = [
        rests_on_few(rows[genes].mean(axis=0), subjects, level=OUTLIER_LEVEL)
        for genes in modules.genes
    ]
    return modules.take(
        np.flatnonzero((modules.evidence >= STEADY_EVIDENCE) & ~np.array(on_few, bool))
    )


def _jittered(rows: Rows) -> Rows:
    noise = np.random.default_rng(0).standard_normal(rows.shape) * JITTER / np.sqrt(rows.shape[1])
    # A row of zeros becomes pure noise, which is like no other gene.
    return unit_length(rows + noise)


def _nearest(profiles: Rows, count: int, threads: int) -> Neighbors:
    return top_neighbors(_jittered(profiles), min(count, len(profiles) - 1), threads=threads)


def _mutual_edges(neighbors: Neighbors, count: int, freedom: int) -> tuple[Genes, Genes]:
    """Keep the pairs that are among each other's `count` best, and are strong beside those.

    Negative correlations do not take the places of positive ones. A supported gene that no other
    lists keeps two edges of its own.
    """
    partners, strengths = neighbors.partners, np.abs(neighbors.correlations)
    genes, is_positive = np.arange(len(partners))[:, None], neighbors.correlations > 0
    least = np.maximum(LEAST_CORRELATION, SHARE_OF_BEST * strengths[:, :3].mean(axis=1))
    supported = _beyond_chance(strengths, freedom)
    ranks = np.where(is_positive, is_positive.cumsum(axis=1), np.arange(1, partners.shape[1] + 1))
    listed = (ranks <= count) & (strengths >= np.maximum(least[:, None], least[partners]))
    listed &= supported[:, None] & supported[partners]
    mutual = listed & np.isin(
        partners * len(genes) + genes, (genes * len(genes) + partners)[listed]
    )
    leaves = listed & is_positive & ~(mutual & is_positive).any(axis=1, keepdims=True)
    kept = (mutual & (genes < partners)) | (leaves & (leaves.cumsum(axis=1) <= LEAF_EDGES))
    pairs = np.column_stack([np.nonzero(kept)[0], partners[kept]])
    return pairs, np.where(is_positive[kept], 1, -1)


def _beyond_chance(strengths: Array, freedom: int) -> NDArray[np.bool_]:
    """Tell whose fourth neighbour is nearer than among unrelated genes, at 5% FDR."""
    rank = min(SUPPORT_RANK, strengths.shape[1])
    tail = _tail(strengths[:, rank - 1], freedom)
    return benjamini_hochberg(gammainc(rank, len(strengths) * tail)) <= SUPPORT_FDR


def _tail(correlations: Array, freedom: int) -> Array:
    """Give the chance that two unrelated genes correlate this strongly, with either sign."""
    return betainc(max(freedom - 1, 1) / 2, 0.5, 1 - correlations.clip(0, 1) ** 2)


def _ties(broad: Attractors, narrow: Attractors, count: int) -> Iterator[Genes]:
    """Tie each gene of a broad module to random others, unless the module has parts of its own.

    Which of such genes are nearest to each other is noise, along which they would be divided.
    """
    rng, in_part = np.random.default_rng(0), narrow.weights.sum(axis=0) > 0
    for genes in broad.genes:
        parts = sum(np.isin(own, genes).mean() > 0.5 for own in narrow.genes)
        if parts < 2 or in_part[genes].mean() < LEAST_SHARE_IN_PARTS:
            order = np.concatenate([rng.permutation(genes) for _ in range(count)])
            pairs = np.column_stack([order, np.roll(order, 1)])
            yield pairs[pairs[:, 0] != pairs[:, 1]]


def _edges_within(
    modules: Attractors, rows: Rows, lacks_edges: NDArray[np.bool_], count: int
) -> Genes:
    """Link genes that lack edges to their nearest in the attractor that they follow best.

    Whitening weakens the single correlations of a large module, and with few samples single
    correlations say little. A gene's correlation with a module's mean suffers from neither.
    """
    pairs = [np.empty((0, 2), np.int64)]
    if not modules.genes:
        return pairs[0]
    home = modules.weights.argmax(axis=0)
    for number, genes in enumerate(modules.genes):
        fellows = genes[home[genes] == number]
        others = unit_length(rows[fellows].sum(axis=0) - rows[fellows])
        p_values = _tail(np.einsum("ij,ij->i", others, rows[fellows]), rows.shape[1] - 1) / 2
        fellows = fellows[p_values <= SUPPORT_FDR * len(genes) / len(rows)]
        seekers = np.flatnonzero(lacks_edges[fellows])
        if len(fellows) < 2 or not len(seekers):
            continue
        nearest = _nearest(rows[fellows], count, 1)
        positive = nearest.correlations[seekers] > 0
        ends = seekers[np.nonzero(positive)[0]], nearest.partners[seekers][positive]
        pairs.append(fellows[np.column_stack(ends)])
    return np.vstack(pairs)
