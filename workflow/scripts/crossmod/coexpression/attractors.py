"""Modules as attractors: sets of genes that are just the genes that follow their own mean profile.

From a seed, take the weighted mean profile, correlate every gene with it, and weigh the genes by
how far they pass a cut. Repeat until nothing moves. Many seeds end in the same place, which then
owes nothing to the seed. The idea is that of Cheng, Ou Yang and Anastassiou 2013 (PLoS
Computational Biology 9:e1002920); the cut and the evidence are ours.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.coexpression.whitening import Rows, unit_length
from crossmod.compiled import njit

Array = NDArray[np.float64]

# A gene counts if its correlation is this share of the best genes', and stands out from the rest.
SHARE_OF_BEST, BEST_GENES = 0.6, 5
LEAST_DEVIATIONS = 2.8
LEAST_GENES = 5
# Chance gives an evidence under 0, but sets under this margin come and go with a single subject.
STEADY_EVIDENCE = 60.0
MOST_STEPS, STEPS_OF_GRACE = 300, 3
SETTLED, SAME_COSINE = 2e-3, 0.98
MOST_OVERLAP = 0.3
SEEDS_AT_ONCE = 128
GENES_FOR_SPREAD = 2000


class Attractors(NamedTuple):
    """A row per module. `evidence` is minus the log of its P-value."""

    weights: sparse.csr_array  # by genes
    evidence: Array

    @property
    def genes(self) -> list[NDArray[np.int32]]:
        return np.split(self.weights.indices, self.weights.indptr[1:-1])[: len(self.evidence)]

    @property
    def sizes(self) -> NDArray[np.int32]:
        return np.diff(self.weights.indptr)

    def shared_with(self, others: "Attractors") -> NDArray[np.int32]:
        ours, theirs = (own.weights.astype(bool).astype(np.int32) for own in (self, others))
        return (ours @ theirs.T).toarray()

    def take(self, rows: NDArray) -> "Attractors":
        return Attractors(self.weights[rows], self.evidence[rows])


def find_attractors(
    profiles: Rows, seeds: sparse.csr_array, pool: Executor, share_of_best: float = SHARE_OF_BEST
) -> Attractors:
    """Settle the seeds among `profiles`, rows of length 1. Give distinct modules, best first."""
    return best_distinct(list(_settle(profiles, seeds, pool, share_of_best)))


def best_distinct(parts: list[Attractors]) -> Attractors:
    found = stacked(parts)
    found = found.take(np.argsort(-found.evidence, kind="stable"))
    found = found.take(np.flatnonzero((found.evidence > 0) & (found.sizes >= LEAST_GENES)))
    return found.take(distinct_sets(found.weights, MOST_OVERLAP))


def distinct_sets(members: sparse.csr_array, most_overlap: float) -> NDArray[np.intp]:
    """Keep each row whose Jaccard index with every earlier kept row is `most_overlap` at most."""
    marks = members.astype(bool).astype(np.int32)
    shared = (marks @ marks.T).toarray()
    sizes = shared.diagonal()
    alike = shared > most_overlap * (sizes[:, None] + sizes - shared)
    kept: list[int] = []
    for row in range(len(sizes)):
        if not alike[row, kept].any():
            kept.append(row)
    return np.array(kept, np.intp)


def _settle(
    profiles: Rows, seeds: sparse.csr_array, pool: Executor, share_of_best: float
) -> Iterator[Attractors]:
    """Give the modules that come to rest at each step. Seeds that meet go on as one."""
    weights, sums = seeds, seeds @ profiles
    resting = np.empty((0, profiles.shape[1]), np.float32)

    def follow(start: int) -> Attractors:
        rows = slice(start, start + SEEDS_AT_ONCE)
        return _follow(profiles, weights[rows], sums[rows], share_of_best)

    for step in range(MOST_STEPS):
        moved = stacked(list(pool.map(follow, range(0, len(sums), SEEDS_AT_ONCE))))
        before, sums = unit_length(sums), moved.weights @ profiles
        after = unit_length(sums)
        has_met = np.triu(after @ after.T > SAME_COSINE, 1).any(axis=0)
        has_met |= (resting @ after.T > SAME_COSINE).any(axis=0)
        goes_on = ~has_met & (moved.sizes >= 3)
        if step >= STEPS_OF_GRACE:
            goes_on &= moved.evidence > 0
        rests = goes_on & (np.linalg.norm(after - before, axis=1) < SETTLED)
        yield moved.take(np.flatnonzero(goes_on if step == MOST_STEPS - 1 else rests))
        resting = np.vstack([resting, after[rests]])
        moving = np.flatnonzero(goes_on & ~rests)
        if not len(moving):
            return
        weights, sums = moved.weights[moving], sums[moving]


def stacked(parts: list[Attractors]) -> Attractors:
    return Attractors(
        sparse.vstack([part.weights for part in parts], format="csr"),
        np.concatenate([part.evidence for part in parts]),
    )


def _follow(profiles: Rows, weights: sparse.csr_array, sums: Rows, share: float) -> Attractors:
    correlations = correlate_with_sums(sums @ profiles.T, weights, sums)
    *parts, evidence = _weigh(correlations, share)
    return Attractors(sparse.csr_array(tuple(parts), shape=weights.shape), evidence)


def correlate_with_sums(products: Rows, weights: sparse.csr_array, sums: Rows) -> Rows:
    """Turn the genes' `products` with weighted `sums` of them into correlations, in place.

    A gene's own term is taken out of the sum first, since it would correlate with itself.
    """
    squares = np.einsum("ij,ij->i", sums, sums)
    rows = np.repeat(np.arange(len(sums)), np.diff(weights.indptr))
    inside, own = products[rows, weights.indices], weights.data
    products *= (1 / np.sqrt(np.maximum(squares, 1e-9)))[:, None]
    without_own = np.maximum(squares[rows] - 2 * own * inside + own**2, 1e-6)
    products[rows, weights.indices] = ((inside - own) / np.sqrt(without_own)).clip(-1, 1)
    return products


@njit(cache=True, nogil=True, error_model="numpy")
def _weigh(correlations: Rows, share_of_best: float) -> tuple:
    """Give the new weights, as a sparse array's data, indices and starts, and their evidence."""
    count, genes = correlations.shape
    starts, evidence = np.zeros(count + 1, np.int32), np.full(count, -np.inf)
    cuts, bests = np.empty(count, np.float32), np.empty(count, np.float32)
    for row in range(count):
        own = correlations[row]
        bests[row] = mean_of_best(own)
        centre, spread = _outsiders(own, SHARE_OF_BEST * bests[row])
        stands_out = centre + np.sqrt(1 - np.exp(-((LEAST_DEVIATIONS * spread) ** 2)))
        cuts[row] = max(share_of_best * bests[row], stands_out)
        cut = cuts[row]
        size, total = 0, 0.0
        for value in own:
            if value > cut:
                size += 1
                total += value
        starts[row + 1] = starts[row] + size
        if size:
            evidence[row] = set_evidence(size, genes, total / size - centre, spread)
    weights, indices = np.empty(starts[-1], np.float32), np.empty(starts[-1], np.int32)
    for row in range(count):
        at, cut = starts[row], cuts[row]
        for gene, value in enumerate(correlations[row]):
            if value > cut:
                weights[at], indices[at] = min((value - cut) / max(bests[row] - cut, 1e-6), 1), gene
                at += 1
    return weights, indices, starts, evidence


@njit(cache=True, nogil=True, error_model="numpy")
def set_evidence(size: int, genes: int, correlation: float, spread: float) -> float:
    """Give minus the log of the chance that any `size` of so many `genes` are this tight.

    Unrelated genes are points on a sphere. The chance that k given ones have a mean `correlation` r
    with their own mean is about (1 - r^2)^(k d / 2), where 1 / d is the squared `spread` of an
    outsider's correlation. There are at most (e p / k)^k sets of k among p genes. The product is a
    bound that holds however the set was searched for.
    """
    tightness = -np.log1p(-min(correlation**2, 0.99)) / (2 * spread**2)
    return size * (tightness - np.log(genes / size) - 1)


@njit(cache=True, nogil=True)
def mean_of_best(values: Rows) -> float:
    best = np.full(BEST_GENES, -1.0, np.float32)
    for value in values:
        if value > best[-1]:
            place = BEST_GENES - 1
            while place > 0 and best[place - 1] < value:
                best[place] = best[place - 1]
                place -= 1
            best[place] = value
    return best.mean()


@njit(cache=True, nogil=True, error_model="numpy")
def _outsiders(correlations: Rows, below: float) -> tuple[float, float]:
    """Give the centre and spread of the correlations under `below`, without their far tails.

    Leaving the members out lets a module hold a large share of the genes. A gene that never
    varies has a correlation of exactly 0, and is no outsider either.
    """
    sample = correlations[:: max(1, len(correlations) // GENES_FOR_SPREAD)]
    low, high, centre, spread = -1.0, below, 0.0, 1.0
    for _ in range(2):
        count, total, squares = 0, 0.0, 0.0
        for value in sample:
            inside = (low < value) & (value < high) & (value != 0)
            count += inside
            total += value * inside
            squares += value * value * inside
        if count < 10:
            break
        centre = total / count
        spread = np.sqrt(max(squares / count - centre**2, 1e-12)) / 0.98
        low, high = centre - 3 * spread, min(centre + 3 * spread, max(below, centre + 2.5 * spread))
    return centre, spread
