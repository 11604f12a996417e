"""C3D refined, this project's extension: find modules in all samples, then ask where they hold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.c3d.candidate import Candidate, Evidence
from crossmod.c3d.difference import difference_p_values
from crossmod.c3d.growth import grow_modules
from crossmod.c3d.membership import Members
from crossmod.c3d.residuals import Condition, standard_scores
from crossmod.c3d.search import find_cores, own_cores
from crossmod.c3d.sharing import settle_claims
from crossmod.coexpression.attractors import LEAST_GENES, STEADY_EVIDENCE, stacked
from crossmod.coexpression.parallel import thread_count, worker_pool
from crossmod.expression.conditions import Conditions
from crossmod.stats.step_up import benjamini_hochberg

# Under 5%, so that a study whose conditions are alike gets a false call less than once in twenty.
DIFFERENCE_FDR = 0.02
# A weak core is steady too if its members have this much evidence in their own conditions.
STEADY_MEMBERS = 100.0
# A module that other modules have taken more from is their fringe.
LEAST_SHARE_OF_CORE = 0.5
SMALLEST_P = 1e-300


def refined_candidates(
    conditions: Conditions,
    samples: pd.DataFrame,
    covariates: Sequence[str],
    *,
    correlation: str,
    seed: int,
    error_rate: float,
    max_p: float,
    threads: int | None,
) -> list[Candidate]:
    with worker_pool(threads) as pool:
        pooled, parts = standard_scores(conditions, samples, covariates, correlation, pool)
        cores = find_cores(pooled, parts, pool, thread_count(threads))
        if len(parts) > 1:
            cores = stacked([cores, own_cores(cores, parts, pool)])
        if not cores.genes:
            return []
        difference_p = difference_p_values(cores.genes, parts, samples["subject"], seed)
        difference_q = benjamini_hochberg(difference_p)
        grown = grow_modules(cores, difference_q <= DIFFERENCE_FDR, parts, error_rate, pool)
    p_values = np.maximum(np.exp(-cores.evidence), SMALLEST_P)
    evidence = np.array([_evidence_of(module.members, len(pooled)) for module in grown])
    is_steady = (cores.evidence >= STEADY_EVIDENCE) | (evidence >= STEADY_MEMBERS)
    claims = [
        module.members.take(np.full(len(module.members.genes), stands))
        for module, stands in zip(grown, is_steady & (p_values <= max_p), strict=True)
    ]
    profiles = [np.array(own) for own in zip(*(module.profiles for module in grown), strict=True)]
    candidates = []
    for at, members in enumerate(settle_claims(claims, profiles, parts)):
        core, present = cores.genes[at], members.where.sum(axis=0) > 0
        quality = _quality(members, core, parts)
        found = Evidence(
            quality[present].mean() if present.any() else np.nan,
            p_values[at],
            quality,
            np.maximum(np.exp(grown[at].log_p), SMALLEST_P),
            present,
            grown[at].kind,
            (difference_p[at], difference_q[at]),
        )
        kept = len(members.genes) >= max(LEAST_GENES, LEAST_SHARE_OF_CORE * len(core))
        candidates.append(
            Candidate(members.genes, members.q_values, members.where, (len(core),), found, kept)
        )
    return candidates


def _evidence_of(members: Members, genes: int) -> float:
    """Give the members' log likelihood ratio, less the log of the ways to choose so many genes."""
    size = max(len(members.genes), 1)
    return members.support.sum() - size * (np.log(genes / size) + 1)


def _quality(members: Members, core: NDArray, parts: list[Condition]) -> NDArray[np.float64]:
    """Give the members' mean correlation in each condition, or all genes' where it has none."""
    everyone = members.genes if len(members.genes) > 1 else core
    return np.array(
        [
            own.mean_correlation(members.genes[here] if here.sum() > 1 else everyone)
            for own, here in zip(parts, members.where.T, strict=True)
        ]
    )
