"""Whether a set of genes that is co-expressed in one data set is so in another."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.compiled import njit
from crossmod.expression.correlation import unit_rows
from crossmod.stats.permutation import permutation_p_value
from crossmod.stats.random_sets import shuffle_slots, stratified_slots

Rows = NDArray[np.float32]
Genes = NDArray[np.intp]

LEVEL_BINS, SPREAD_BINS, LEAST_BIN = 5, 4, 50
MOST_COMPARED = 100
POWER_STEPS = 3


def expression_strata(values: NDArray[np.float64]) -> Genes:
    """Group genes of like mean and like spread, as such genes have like noise."""
    count = len(values)
    levels = int(np.clip(count // (LEAST_BIN * SPREAD_BINS), 1, LEVEL_BINS))
    spreads = int(np.clip(count // (LEAST_BIN * levels), 1, SPREAD_BINS))
    level = pd.Series(values.mean(axis=1)).rank(method="first").sub(1) * levels // count
    spread = pd.Series(values.std(axis=1)).groupby(level).rank(method="first", pct=True)
    return (level * spreads + np.ceil(spread * spreads) - 1).to_numpy(np.intp)


def random_densities(
    reference: Rows, test: Rows, strata: Genes, members: Genes, draws: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Give `density` for sets that take as many genes from each stratum as `members` does."""
    return _random_densities(reference, test, *stratified_slots(strata, members), draws, rng)


@njit(cache=True, nogil=True)
def _random_densities(
    reference: Rows,
    test: Rows,
    pool: Genes,
    slots: Genes,
    limits: Genes,
    draws: int,
    rng: np.random.Generator,
) -> NDArray[np.float64]:
    densities = np.empty(draws)
    for draw in range(draws):
        shuffle_slots(pool, slots, limits, rng)
        densities[draw] = density(reference, test, pool[slots])
    return densities


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def density(reference: Rows, test: Rows, genes: Genes) -> float:
    """Give the genes' mean correlation in `test`, with each gene's sign from `reference`.

    The signs come from a few steps towards the first principal component, so that a module with
    genes on both sides of its profile is not taken for a loose one. Rows have length 1.
    """
    profile, following = reference[genes[0]].copy(), np.zeros(reference.shape[1], np.float32)
    total, own = np.zeros(test.shape[1], np.float32), 0.0
    for gene in genes:
        profile += reference[gene]
    for step in range(POWER_STEPS + 1):
        following[:] = 0
        for gene in genes:
            product = np.float32(0)
            for sample in range(len(profile)):
                product += reference[gene, sample] * profile[sample]
            if step < POWER_STEPS:
                for sample in range(len(profile)):
                    following[sample] += product * reference[gene, sample]
                continue
            sign = np.float32(1 if product >= 0 else -1)
            for sample in range(len(total)):
                total[sample] += sign * test[gene, sample]
                own += test[gene, sample] ** 2
        profile = following / np.float32(max(np.sqrt((following * following).sum()), 1e-20))
    return ((total * total).sum() - own) / (len(genes) * (len(genes) - 1))


def likeness(
    reference: Rows, test: Rows, draws: int, rng: np.random.Generator
) -> tuple[float, float, float, float]:
    """Correlate a module's correlations between two data sets, and its genes' ranks as hubs.

    Gives each with its P, against the same genes in another order. Large modules are sampled.
    """
    chosen = rng.permutation(len(reference))[:MOST_COMPARED]
    first, second = (own[chosen] @ own[chosen].T for own in (reference, test))
    hubs = [
        np.abs(own[chosen] @ own[: 10 * MOST_COMPARED].T).sum(axis=1) for own in (reference, test)
    ]
    orders = rng.permuted(np.tile(np.arange(len(chosen)), (draws + 1, 1)), axis=1)
    orders[0].sort()
    upper = np.triu_indices(len(chosen), 1)
    scaled = [unit_rows(own[upper][None])[0] for own in (first, second)]
    second[upper] = second.T[upper] = scaled[1]
    patterns = _reordered_products(scaled[0].astype(np.float32), second, orders)
    ranks = unit_rows(np.argsort(np.argsort(hubs)))
    by_order = ranks[1][orders] @ ranks[0]
    return (
        patterns[0],
        float(permutation_p_value(patterns[0], patterns[1:])),
        by_order[0],
        float(permutation_p_value(by_order[0], by_order[1:])),
    )


@njit(cache=True, nogil=True, fastmath={"reassoc"})
def _reordered_products(pairs: Rows, matrix: Rows, orders: Genes) -> NDArray[np.float64]:
    products = np.zeros(len(orders))
    for draw, order in enumerate(orders):
        at, total = 0, np.float32(0)
        for first in range(len(order)):
            row = matrix[order[first]]
            for second in range(first + 1, len(order)):
                total += pairs[at + second - first - 1] * row[order[second]]
            at += len(order) - first - 1
        products[draw] = total
    return products
