"""Genes that two modules claim."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from crossmod.c3d.membership import Members
from crossmod.c3d.residuals import Condition
from crossmod.coexpression.whitening import Rows, unit_length

LEAST_DEVIATIONS = 3.0
# A twin shares over half of its genes with an earlier module, and has nearly its profile.
MOST_SHARED, TWIN_COSINE = 0.5, 0.7


def settle_claims(
    claims: Sequence[Members], profiles: Sequence[Rows], conditions: Sequence[Condition]
) -> list[Members]:
    """Keep a gene in a second module only if it follows that one given its best one.

    With few samples two unrelated modules can correlate by chance, and each then seems to hold the
    other's genes. `profiles` are modules by whitened axes, for each condition.
    """
    if len(claims) < 2:
        return list(claims)
    claims = _without_twins(claims, profiles)
    genes, _, where, support = map(np.concatenate, zip(*claims, strict=True))
    sizes = [len(own.genes) for own in claims]
    module = np.repeat(np.arange(len(claims)), sizes)
    order = np.lexsort((-support, genes))
    best = order[np.searchsorted(genes[order], genes)]
    second = np.flatnonzero(best != np.arange(len(genes)))
    total, variance = np.zeros(len(second)), np.zeros(len(second))
    for at, own in enumerate(conditions):
        directions, rows = unit_length(profiles[at]), own.whitened(genes[second])
        claimed, first = directions[module[second]], directions[module[best[second]]]
        claimed, rows = (unit_length(_without(each, first)) for each in (claimed, rows))
        weight = where[second, at] * (own.freedom - 1)
        total += weight * np.einsum("ij,ij->i", claimed, rows)
        variance += weight
    kept = np.ones(len(genes), bool)
    kept[second] = total >= LEAST_DEVIATIONS * np.sqrt(variance)
    parts = np.split(kept, np.cumsum(sizes)[:-1])
    return [own.take(part) for own, part in zip(claims, parts, strict=True)]


def _without_twins(claims: Sequence[Members], profiles: Sequence[Rows]) -> list[Members]:
    """Empty the twins, which arise when several cores grow into one module."""
    cosines = np.array([own @ own.T for own in map(unit_length, profiles)])
    kept: list[Members] = []
    holders: dict[int, list[int]] = defaultdict(list)
    for number, own in enumerate(claims):
        shared = Counter(holder for gene in own.genes.tolist() for holder in holders[gene])
        is_twin = any(
            np.average(cosines[:, number, other], weights=own.where.sum(axis=0)) > TWIN_COSINE
            for other, count in shared.items()
            if count > MOST_SHARED * len(own.genes)
        )
        kept.append(own.take(np.full(len(own.genes), not is_twin)))
        for gene in kept[-1].genes.tolist():
            holders[gene].append(number)
    return kept


def _without(rows: Rows, directions: Rows) -> Rows:
    return rows - np.einsum("ij,ij->i", rows, directions)[:, None] * directions
