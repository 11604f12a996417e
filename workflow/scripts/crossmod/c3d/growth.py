"""From a module's core to its kind, its conditions and its members."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.c3d.membership import Members, find_members
from crossmod.c3d.presence import presence_log_p, present_in, share_following
from crossmod.c3d.residuals import Condition
from crossmod.coexpression.attractors import Attractors
from crossmod.coexpression.whitening import Rows

Mask = NDArray[np.bool_]

# With hundreds of samples every module differs a little. To be differential, the weakest
# condition's mean correlation must also be under this share of the strongest's.
MOST_LIKENESS = 0.7
LEAST_SHARE_IN_COMMON = 0.5
# A core with less evidence per gene is only the tip of its module, and its profile is noisy. Its
# members then join in the profile, and are chosen again.
WEAK_CORE, FURTHER_ROUNDS = 3.0, 2
CORRELATIONS_AT_ONCE = 2**25


class Grown(NamedTuple):
    kind: str
    present: Mask
    log_p: NDArray[np.float64]  # of presence in each condition
    members: Members
    profiles: Sequence[Rows] = ()  # in each condition's whitened axes


def grow_modules(
    cores: Attractors, differs: Mask, conditions: list[Condition], error_rate: float, pool: Executor
) -> list[Grown]:
    """`differs` is the outcome of the direct test. Cores go in batches, to save memory."""
    size = max(1, CORRELATIONS_AT_ONCE // (len(conditions) * cores.weights.shape[1]))
    choose = partial(_with_members, conditions=conditions, error_rate=error_rate)
    grown: list[Grown] = []
    for rows in np.split(np.arange(len(differs)), range(size, len(differs), size)):
        batch = cores.take(rows)
        followed = _follow([batch.weights] * len(conditions), conditions, pool)
        judged = pool.map(partial(_judge, conditions), batch.genes, differs[rows], followed)
        modules = list(pool.map(choose, judged, followed))
        weak = np.flatnonzero(batch.evidence < WEAK_CORE * batch.sizes)
        for _ in range(FURTHER_ROUNDS if len(weak) else 0):
            again = [modules[at] for at in weak]
            weights = _add_members(batch.weights[weak], [own.members for own in again])
            chosen = pool.map(choose, again, _follow(weights, conditions, pool))
            for at, module in zip(weak, chosen, strict=True):
                modules[at] = module
        grown += modules
    return grown


class Followed(NamedTuple):
    """One module's profile in each condition, and every gene's correlation with it."""

    profiles: Sequence[Rows]
    correlations: Sequence[Rows]


def _follow(
    weights: list[sparse.csr_array], conditions: list[Condition], pool: Executor
) -> list[Followed]:
    profiles, correlations = zip(*pool.map(Condition.follow, conditions, weights), strict=True)
    return list(map(Followed, zip(*profiles, strict=True), zip(*correlations, strict=True)))


def _add_members(cores: sparse.csr_array, members: list[Members]) -> list[sparse.csr_array]:
    genes = np.concatenate([own.genes for own in members])
    starts = np.cumsum([0, *(len(own.genes) for own in members)])
    where = np.concatenate([own.where for own in members]).astype(np.float32)
    return [cores + sparse.csr_array((own, genes, starts), cores.shape) for own in where.T]


def _judge(conditions: list[Condition], core: NDArray, differs: bool, followed: Followed) -> Grown:
    correlations = np.array(followed.correlations)
    log_p = presence_log_p(core, correlations, conditions)
    following = share_following(core, correlations, conditions)
    present = present_in(core, log_p, following, conditions)
    strength = np.array([own.mean_correlation(core) for own in conditions])
    kind = kind_of(differs, strength, present, following)
    zeros = np.zeros(len(core))
    members = Members(core, zeros, np.tile(present, (len(core), 1)), zeros)
    return Grown(kind, present, log_p, members.take(members.where.sum(axis=1) > 0))


def kind_of(differs: bool, strength: NDArray, present: Mask, following: NDArray) -> str:
    """`differs` is the direct test's outcome, and `strength` each condition's mean correlation."""
    if differs and strength.min() < MOST_LIKENESS * strength.max():
        return "differential"
    return "common" if present.all() and following.min() >= LEAST_SHARE_IN_COMMON else "undecided"


def _with_members(
    module: Grown, followed: Followed, *, conditions: list[Condition], error_rate: float
) -> Grown:
    present, start = module.present, module.members
    if not len(start.genes):
        return module._replace(profiles=followed.profiles)
    members = find_members(
        np.array(list(compress(followed.correlations, present))),
        start._replace(where=start.where[:, present]),
        patterned=module.kind != "common",
        error_rate=error_rate,
    )
    where = np.zeros((len(members.genes), len(conditions)), bool)
    varies = np.column_stack([own.varies[members.genes] for own in compress(conditions, present)])
    where[:, present] = members.where & varies
    members = members._replace(where=where).take(where.sum(axis=1) > 0)
    return module._replace(members=members, profiles=followed.profiles)
