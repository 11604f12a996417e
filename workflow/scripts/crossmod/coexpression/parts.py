"""The parts of broad modules: attractors that keep only the genes closest to their best."""

from concurrent.futures import Executor

import numpy as np
from scipy import sparse

from crossmod.coexpression.attractors import STEADY_EVIDENCE, Attractors, find_attractors, stacked
from crossmod.coexpression.whitening import Rows, unit_length

FINE_SHARE_OF_BEST = 0.85
# Two parts with more alike profiles are one.
MOST_COSINE = 0.8
LEAST_SPLIT_GENES, LEAST_SHARE_INSIDE = 50, 0.3


def with_parts(
    whole: Attractors, profiles: Rows, seeds: sparse.csr_array, pool: Executor
) -> Attractors:
    """Replace each module that has two or more distinct parts by those, and add those outside."""
    fine = find_attractors(profiles, seeds, pool, FINE_SHARE_OF_BEST)
    fine = fine.take(np.flatnonzero(fine.evidence >= STEADY_EVIDENCE))
    if not (whole.genes and fine.genes):
        return stacked([whole, fine])
    directions = unit_length(fine.weights @ profiles)
    kept: list[int] = []
    for row, cosines in enumerate(directions @ directions.T):
        if not (cosines[kept] > MOST_COSINE).any():
            kept.append(row)
    fine, cosines = (
        fine.take(np.array(kept)),
        directions[kept] @ unit_length(whole.weights @ profiles).T,
    )
    parent = cosines.argmax(axis=1)
    shared = fine.shared_with(whole)[np.arange(len(parent)), parent]
    is_inside = (shared >= LEAST_SHARE_INSIDE * fine.sizes) | (cosines.max(axis=1) > MOST_COSINE)
    is_split = (np.bincount(parent[is_inside], minlength=len(whole.sizes)) >= 2) & (
        whole.sizes >= LEAST_SPLIT_GENES
    )
    return stacked(
        [
            whole.take(np.flatnonzero(~is_split)),
            fine.take(np.flatnonzero(~is_inside | is_split[parent])),
        ]
    )
