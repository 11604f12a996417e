"""Find the cores of the modules: in all samples together, and then in each condition alone."""

from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from operator import attrgetter

import numpy as np
from scipy import sparse

from crossmod.c3d.residuals import Condition
from crossmod.coexpression.attractors import Attractors, best_distinct, find_attractors
from crossmod.coexpression.broad import broad_modules
from crossmod.coexpression.neighbors import top_neighbors
from crossmod.coexpression.parts import with_parts
from crossmod.coexpression.seeds import LEAST_GENES, component_seeds, neighborhood_seeds
from crossmod.coexpression.whitening import Rows, Whitening, row_scales, unit_length

MOST_POOLED_COMPONENTS = 100
# Genes^2 times axes. Beyond it, only the genes that the axes describe best seek neighbours.
MOST_NEIGHBOR_WORK = 1e11
# A profile more like that of a known module is only its fringe.
MOST_COSINE, LEAST_HIDDEN_EVIDENCE = 0.5, 150.0
# A condition's module is new if no known core has this share of its genes, or so like a profile.
MOST_SHARE_KNOWN, MOST_OWN_COSINE = 0.3, 0.7
# It must be this much weaker elsewhere than it is here after the allowance for the search.
MOST_STRENGTH_ELSEWHERE = 0.25


def find_cores(
    pooled: Rows, conditions: Sequence[Condition], pool: Executor, threads: int
) -> Attractors:
    """A condition's own components give seeds too, but every seed settles among all samples."""
    whitening = Whitening(pooled) if len(conditions) > 1 else conditions[0].whitening
    profiles = pooled @ whitening.axes
    scales = row_scales(profiles)
    profiles *= scales[:, None]

    varying = np.flatnonzero(scales)
    most = int(np.sqrt(MOST_NEIGHBOR_WORK / profiles.shape[1]))
    seekers = np.sort(varying[np.argsort(scales[varying], kind="stable")[:most]])
    neighbors = top_neighbors(
        unit_length(profiles[seekers].astype(float)), LEAST_GENES - 1, threads=threads
    )
    to_all_genes = sparse.eye_array(len(pooled), format="csr", dtype=np.float32)[seekers]
    seeds = [
        component_seeds(pooled, whitening, MOST_POOLED_COMPONENTS),
        neighborhood_seeds(neighbors) @ to_all_genes,
    ]
    own_seeds = list(pool.map(attrgetter("seeds"), conditions)) if len(conditions) > 1 else []
    starts = sparse.vstack(seeds + own_seeds, format="csr")
    settled = find_attractors(profiles, starts, pool)
    # Parts come and go more readily with a subject, and comparing conditions needs steady ones.
    if len(conditions) == 1:
        settled = with_parts(settled, profiles, starts, pool)
    found = [settled, broad_modules(pooled, whitening)]
    if own_seeds:
        hidden = _hidden_by(
            best_distinct(found), profiles, sparse.vstack(own_seeds, format="csr"), pool
        )
        found.append(hidden)
    return best_distinct(found)


def own_cores(known: Attractors, conditions: Sequence[Condition], pool: Executor) -> Attractors:
    """Find the modules of so few conditions that the other samples drown them.

    Chosen in one condition, any set looks stronger there. So one is kept only if it is all but
    absent from another, beside the least strength that its evidence vouches for.
    """

    def search(condition: Condition) -> Attractors:
        profiles = condition.whitened(np.arange(len(condition.rows)))
        with ThreadPoolExecutor(1) as alone:
            found = find_attractors(profiles, condition.seeds, alone)
        found = found.take(np.flatnonzero(found.evidence >= LEAST_HIDDEN_EVIDENCE))
        is_new = found.shared_with(known).max(axis=1, initial=0) < MOST_SHARE_KNOWN * found.sizes
        cosines = unit_length(found.weights @ profiles) @ unit_length(known.weights @ profiles).T
        is_new &= cosines.max(axis=1, initial=0) < MOST_OWN_COSINE
        vouched = -np.expm1(-2 * found.evidence / found.sizes / condition.freedom)
        weakest = [min(own.mean_correlation(genes) for own in conditions) for genes in found.genes]
        return found.take(np.flatnonzero(is_new & (weakest < MOST_STRENGTH_ELSEWHERE * vouched)))

    return best_distinct(list(pool.map(search, conditions)))


def _hidden_by(
    found: Attractors, profiles: Rows, seeds: sparse.csr_array, pool: Executor
) -> Attractors:
    """Search again without the genes that are taken.

    A few genes that two modules of different conditions share can draw one's seed into the other.
    """
    is_free = found.weights.sum(axis=0) == 0
    again = find_attractors(profiles * is_free[:, None], sparse.csr_array(seeds * is_free), pool)
    known, new = (unit_length(own.weights @ profiles) for own in (found, again))
    is_new = (new @ known.T).max(axis=1, initial=0) < MOST_COSINE
    return again.take(np.flatnonzero(is_new & (again.evidence >= LEAST_HIDDEN_EVIDENCE)))
