"""Test in which conditions a cluster is denser than random sets of genes, and then overall."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from crossmod.c3d.block_sums import block_sums, nested_sets
from crossmod.c3d.candidate import CONDITION_LEVEL, Evidence
from crossmod.coexpression.parallel import worker_pool
from crossmod.expression.conditions import Matrix
from crossmod.stats.permutation import sequential_p_value

FIRST_DRAWS = 100
ALL_DRAWS = 1000


def validate_clusters(
    matrices: Sequence[Matrix],
    clusters: Sequence[NDArray[np.intp]],
    *,
    coexpression: bool = False,
    seed: int = 0,
    absolute: bool = True,
    max_p: float = 0.05,
    threads: int | None = None,
) -> list[Evidence]:
    """Run the two-step permutation test of Xiao et al. 2014 (PLoS Genetics 10:e1004006).

    For k of p genes, with S the sum of E_h over their block and T the sum of all of E_h, the
    quality in condition h is c_h = (S / k) / ((T - S) / (p - k)). A draw is the first k genes
    of a random order, the same in every condition and for every cluster.
    """
    if not clusters:
        return []
    genes = len(matrices[0])
    sizes, levels = np.unique([len(cluster) for cluster in clusters], return_inverse=True)
    generator = np.random.default_rng(seed)
    orders = [generator.permutation(genes)[: sizes[-1]].astype(np.int32) for _ in range(ALL_DRAWS)]
    sets = nested_sets([*orders, *clusters, np.arange(genes)], sizes)
    sums_of = partial(block_sums, sets=sets, coexpression=coexpression, absolute=absolute)
    with worker_pool(threads) as pool:
        sums = np.stack(list(pool.map(sums_of, matrices)), axis=-1)

    # Orders by sizes by conditions.
    inside, totals = sums[:-1, :-1], sums[-1, -1]
    with np.errstate(divide="ignore", invalid="ignore"):
        quality = inside / (totals - inside) * ((genes - sizes) / sizes)[:, None]
    draws, observed = quality[:ALL_DRAWS], quality[ALL_DRAWS:]
    return [
        _evidence(observed[at, level], draws[:, level], max_p) for at, level in enumerate(levels)
    ]


def _evidence(observed: NDArray[np.float64], draws: NDArray[np.float64], max_p: float) -> Evidence:
    """Test q = w(in) prod_in c_h / (w(out) prod_out c_h), where w(x) = max(1, x (x - 1))."""
    condition_p = _p_value(observed, draws)
    present = condition_p <= CONDITION_LEVEL
    kind = "common" if present.all() else "differential"
    if not present.any():
        return Evidence(np.nan, 1.0, observed, condition_p, present, kind)
    powers = np.where(present, 1, -1)
    weight_in, weight_out = (max(1, x * (x - 1)) for x in (present.sum(), (~present).sum()))
    with np.errstate(all="ignore"):
        quality = weight_in / weight_out * np.prod(observed**powers)
        # Relative to the cluster's own c_h, since a product over many conditions can underflow.
        relative = np.prod((draws / np.abs(observed)) ** powers, axis=1)
    sign = np.asarray(np.copysign(1.0, observed).prod(), np.float64)
    p_value = _p_value(sign, relative, max(max_p, CONDITION_LEVEL))
    return Evidence(float(quality), float(p_value), observed, condition_p, present, kind)


def _p_value(
    observed: NDArray[np.float64], draws: NDArray[np.float64], level: float = CONDITION_LEVEL
) -> NDArray[np.float64]:
    # A draw that ties with the cluster must not lose to it by float32 rounding.
    lowered = observed * (1 - 1e-6 * np.sign(observed))
    return sequential_p_value(lowered, draws, first_look=FIRST_DRAWS, give_up_above=level)
