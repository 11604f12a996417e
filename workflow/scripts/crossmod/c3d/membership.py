"""Which genes belong to a module, and in which of its conditions.

A gene's score in a condition is Fisher's z of its correlation with the module's eigengene there.
Over the conditions, scores are a mixture: one normal for outsiders, with their own mean and
covariance, and that normal shifted in the conditions of each pattern of membership. The patterns'
shares are estimated, so weak evidence is pooled where members belong everywhere, and is not where
they do not.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.c3d.whitening import Whitened

Array = NDArray[np.float64]
Genes = NDArray[np.intp]
ROUNDS, MIXTURE_STEPS = 4, 8
MOST_PATTERNS = 32
# In the outsiders' standard deviations. Any closer, and "members" would be their upper half.
LEAST_SEPARATION = 3.0


class Membership(NamedTuple):
    """`chance` is each gene's probability of being a member; `where` has a row per condition."""

    chance: Array
    where: Array


def fit_membership(conditions: Sequence[Whitened], seed: Array) -> Membership:
    """Alternate between the eigengenes and the genes that follow them, starting from `seed`."""
    # Only the `genes` that may be members are carried from round to round: most are outsiders.
    genes = np.flatnonzero(seed > 0)
    chance = np.minimum(seed[genes] / np.quantile(seed[genes], 0.75), 1)
    fit = Membership(chance, np.tile(chance, (len(conditions), 1)))
    scores = np.empty((len(conditions), len(seed)))
    for _ in range(ROUNDS):
        for at, own in enumerate(conditions):
            scores[at] = eigengene_scores(own, genes, fit.where[at])
        genes, fit = _fit_mixture(scores, genes, fit)
    of_all = Membership(np.zeros(len(seed)), np.zeros(scores.shape))
    of_all.chance[genes], of_all.where[:, genes] = fit
    return of_all


def eigengene_scores(condition: Whitened, genes: Genes, weights: Array) -> NDArray[np.float32]:
    """Correlate each gene with the weighted sum of `genes`, less itself so that it cannot vouch."""
    total = condition.sum_of(genes, weights)
    products, squared_length = condition.products(total), float(total @ total)
    correlations = products / max(squared_length, 1e-6) ** 0.5
    inside, own = products[genes].astype(float), weights * ~condition.silent[genes]
    without_own = squared_length - 2 * own * inside + own**2
    correlations[genes] = (inside - own) / np.sqrt(np.maximum(without_own, 1e-6))
    return np.arctanh(correlations.clip(-0.999, 0.999))


def _fit_mixture(scores: Array, genes: Genes, start: Membership) -> tuple[Genes, Membership]:
    """Refit the membership of `genes` to `scores`, conditions by all genes, which it centres."""
    count = scores.shape[1]
    covariance = _centre_on_outsiders(scores, genes, start.chance)
    precision = np.linalg.inv(covariance + 1e-4 * np.eye(len(covariance)))

    inside = scores.take(genes, axis=1)
    shift = np.maximum((start.where * inside).sum(axis=1) / (start.where.sum(axis=1) + 1e-9), 1e-3)
    shift *= max(1, LEAST_SEPARATION / np.sqrt(shift @ precision @ shift))
    patterns = _patterns(inside.T[start.chance > 0.5] > shift / 2)
    shifts = patterns * shift
    log_ratios = shifts @ precision @ scores
    log_ratios -= ((shifts @ precision) * shifts).sum(axis=1, keepdims=True) / 2
    # Genes that fit no pattern better than the outsiders' count as outsiders, which saves time.
    best = log_ratios.max(axis=0)
    near = np.flatnonzero(best > 0)
    ratios, outsider_ratio = np.exp(log_ratios.take(near, axis=1) - best[near]), np.exp(-best[near])

    def density(shares: Array) -> Array:
        return np.asarray(shares @ ratios + (1 - shares.sum()) * outsider_ratio + 1e-300)

    shares = np.full(len(patterns), start.chance.sum() / count / len(patterns))
    for _ in range(MIXTURE_STEPS):
        shares = shares * (ratios @ (1 / density(shares))) / count
    final = density(shares)
    return near, Membership(shares @ ratios / final, (patterns.T * shares) @ ratios / final)


def _centre_on_outsiders(scores: Array, genes: Genes, chance: Array) -> Array:
    """Subtract the outsiders' mean in place, and give their covariance."""
    outside = np.ones(scores.shape[1])
    outside[genes] -= chance
    outside /= outside.sum()
    # Genes that are silent in a condition score 0, which would make the others seem to spread less.
    scoring = np.sqrt(np.maximum([1 - outside[own == 0].sum() for own in scores], 1e-3))
    scores -= (scores @ outside)[:, None]
    return np.asarray((scores * outside) @ scores.T / np.outer(scoring, scoring))


def _patterns(seen: NDArray[np.bool_]) -> Array:
    """List the patterns to fit: each condition alone, nested ones, and the commonest seen."""
    count = seen.shape[1]
    distinct, counts = _distinct_rows(seen[seen.any(axis=1)])
    commonest = distinct[np.argsort(-counts, kind="stable")[:MOST_PATTERNS]]
    nested = np.tri(count, dtype=bool)[:, np.argsort(np.argsort(-seen.sum(axis=0), kind="stable"))]
    return _distinct_rows(np.vstack([np.eye(count, dtype=bool), nested, commonest]))[0].astype(
        float
    )


def _distinct_rows(rows: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
    """Count each row as a string of bytes, which sorts far faster than `np.unique`'s records."""
    texts = np.ascontiguousarray(rows).view(f"S{rows.shape[1]}").ravel()
    _, first, counts = np.unique(texts, return_index=True, return_counts=True)
    return rows[first], counts


def q_values(chance: Array) -> Array:
    """Give the expected share of outsiders among the genes that are at least as likely."""
    order = np.argsort(-chance, kind="stable")
    q = np.empty(len(chance))
    q[order] = np.cumsum(1 - chance[order]) / np.arange(1, len(chance) + 1)
    return np.maximum(q, 0)
