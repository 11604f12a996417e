"""Which genes belong to a module, and in which of its conditions.

A gene's score in a condition is Fisher's z of its correlation with the module's profile there.
Over the conditions, scores are a mixture: one normal for outsiders, with their own mean and
covariance, and that normal shifted in the conditions of each pattern of membership. A pattern
stays only if a block of genes needs it, so chance in one of many conditions makes no member.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.coexpression.attractors import SHARE_OF_BEST, mean_of_best
from crossmod.coexpression.whitening import Rows

Array = NDArray[np.float64]
Genes = NDArray[np.integer]
Mask = NDArray[np.bool_]

ROUNDS, STEPS = 4, 10
MOST_PATTERNS = 32
LEAST_PATTERN_GAIN = 8.0  # in log likelihood
# In the outsiders' standard deviations. Any closer, and "members" would be their upper half.
LEAST_SEPARATION = 3.0
ALLOWANCE = 1.0  # in the same


class Members(NamedTuple):
    genes: Genes
    q_values: Array
    where: Mask  # genes by conditions
    support: Array  # the log likelihood ratio of member to outsider

    def take(self, kept: Mask) -> "Members":
        return Members(self.genes[kept], self.q_values[kept], self.where[kept], self.support[kept])


def find_members(
    correlations: Rows, start: Members, *, patterned: bool, error_rate: float
) -> Members:
    """Choose among all genes from `correlations`, conditions by genes, with the core's profile.

    Unless the module is `patterned`, a member belongs in all the conditions.
    """
    scores = np.arctanh(correlations.clip(-0.999, 0.999))
    count, total = scores.shape
    genes, where, chance = start.genes, start.where.T.astype(float), np.ones(len(start.genes))
    patterns = np.ones((1, count))
    # A core can be a small part of its module, and the rest must not pass for outsiders.
    overall = scores.sum(axis=0)
    suspects = np.flatnonzero(overall > overall[genes].mean() * 0.6)
    for round_number in range(ROUNDS):
        insiders, weights = (genes, chance) if round_number else (suspects, np.ones(len(suspects)))
        precision = np.linalg.inv(
            _centre_on_outsiders(scores, insiders, weights, correlations != 0)
        )
        inside = scores[:, genes]
        shift = np.maximum((where * inside).sum(axis=1) / (where.sum(axis=1) + 1e-9), 1e-3)
        shift *= max(1, LEAST_SEPARATION / np.sqrt(shift @ precision @ shift))
        if patterned and round_number < ROUNDS - 1:
            patterns = _patterns(inside.T[chance > 0.5] > shift / 2)
        shifts = patterns * shift
        log_ratios = (shifts @ precision).astype(np.float32) @ scores
        log_ratios -= ((shifts @ precision) * shifts).sum(axis=1, keepdims=True) / 2
        # Genes that fit no pattern better than the outsiders' count as outsiders, which saves time.
        genes = np.flatnonzero(log_ratios.max(axis=0) > 0)
        log_ratios = log_ratios[:, genes].astype(float)
        log_ratios[~_near_the_best(correlations, patterns, genes)] = -np.inf
        kept, posterior = _fit_shares(log_ratios, total, len(start.genes))
        patterns, chance = patterns[kept], posterior.sum(axis=0)
        where = patterns.T @ posterior
    q_values = _q_values(chance)
    belongs = where >= np.minimum(chance / 2, where.max(axis=0))
    found = Members(genes, q_values, belongs.T, log_ratios[kept].max(axis=0))
    return found.take((q_values <= error_rate) & (chance > 0.5))


def _near_the_best(correlations: Rows, patterns: Array, genes: Genes) -> Mask:
    """Tell which `genes` pass the attractor's cut in each pattern's conditions, but for noise.

    In real data hundreds of genes follow a module a little, and with enough samples all of them
    are significant.
    """
    means = (patterns / patterns.sum(axis=1, keepdims=True)).astype(np.float32) @ correlations
    best = np.array([mean_of_best(own) for own in means])
    cuts = SHARE_OF_BEST * best - ALLOWANCE * np.median(np.abs(means[:, ::7]), axis=1) / 0.6745
    return np.asarray(means[:, genes] > cuts[:, None])


def _fit_shares(log_ratios: Array, total: int, size: int) -> tuple[Genes, Array]:
    """Give the patterns that are needed, the full one first, and each gene's chance of each."""
    best = log_ratios.max(axis=0, initial=0)
    ratios, outsider = np.exp(log_ratios - best), np.exp(-best) + 1e-300
    kept, shares = np.arange(len(ratios)), np.full(len(ratios), size / total / len(ratios))
    while True:
        for _ in range(STEPS):
            density = shares @ ratios + (1 - shares.sum()) * outsider + 1e-300
            posterior = shares[:, None] * ratios / density
            shares = posterior.sum(axis=1) / total
        gains = -np.log(np.maximum(1 - posterior, 1e-12)).sum(axis=1) - shares * total
        gains[0] = np.inf
        weak = np.flatnonzero(gains < LEAST_PATTERN_GAIN)
        if not len(weak):
            return kept, posterior
        # Similar patterns hide each other's gain, so only the weaker half of the weak ones go.
        stays = np.ones(len(kept), bool)
        stays[weak[np.argsort(gains[weak], kind="stable")[: (len(weak) + 1) // 2]]] = False
        kept, shares, ratios = kept[stays], shares[stays], ratios[stays]


def _centre_on_outsiders(scores: Rows, genes: Genes, chance: Array, varies: Mask) -> Array:
    """Subtract the outsiders' mean in place, and give their covariance."""
    outside = np.ones(scores.shape[1], np.float32)
    outside[genes] -= chance
    outside /= outside.sum()
    scores -= (scores @ outside)[:, None]
    # Genes that are silent in a condition score 0, which would make the others seem to spread less.
    scoring = np.sqrt(np.maximum(varies @ outside, 1e-3))
    covariance = ((scores * outside) @ scores.T).astype(float) / np.outer(scoring, scoring)
    return np.asarray(covariance + 1e-5 * np.eye(len(covariance)))


def _patterns(seen: Mask) -> Array:
    """List the patterns to try: the full one, nested ones, single ones and the commonest seen."""
    count = seen.shape[1]
    distinct, counts = _distinct_rows(seen[seen.any(axis=1)])
    commonest = distinct[np.argsort(-counts, kind="stable")[:MOST_PATTERNS]]
    nested = np.tri(count, dtype=bool)[:, np.argsort(np.argsort(-seen.sum(axis=0), kind="stable"))]
    tried = _distinct_rows(np.vstack([np.eye(count, dtype=bool), nested, commonest]))[0]
    return tried[::-1].astype(float)


def _distinct_rows(rows: Mask) -> tuple[Mask, NDArray[np.intp]]:
    """Count each row as a string of bytes, which sorts far faster than `np.unique`'s records."""
    texts = np.ascontiguousarray(rows).view(f"S{rows.shape[1]}").ravel()
    _, first, counts = np.unique(texts, return_index=True, return_counts=True)
    return rows[first], counts


def _q_values(chance: Array) -> Array:
    """Give the expected share of outsiders among the genes that are at least as likely."""
    order = np.argsort(-chance, kind="stable")
    q_values = np.empty(len(chance))
    q_values[order] = np.cumsum(1 - chance[order]) / np.arange(1, len(chance) + 1)
    return np.maximum(q_values, 0)
