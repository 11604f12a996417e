"""Test in which conditions a cluster is denser than random sets of genes, and then overall."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.c3d.block_sums import BlockSums
from crossmod.c3d.conditions import Matrix
from crossmod.c3d.parallel import worker_pool
from crossmod.stats.permutation import sequential_p_value

FIRST_DRAWS = 100
ALL_DRAWS = 1000
CONDITION_LEVEL = 0.05


class Evidence(NamedTuple):
    """A cluster's overall quality and P, then its quality, P and presence in each condition."""

    quality: float
    p_value: float
    condition_quality: NDArray[np.float64]
    condition_p: NDArray[np.float64]
    present: NDArray[np.bool_]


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
    sizes = np.array([len(cluster) for cluster in clusters])
    generator = np.random.default_rng(seed)
    orders = np.empty((ALL_DRAWS, sizes.max()), np.intp)
    for order in orders:
        order[:] = generator.permutation(len(matrices[0]))[: len(order)]

    with worker_pool(threads) as pool:
        quality = _Quality(matrices, coexpression, absolute, pool)
        observed = quality.of_clusters(clusters)
        draws = np.full((ALL_DRAWS, *observed.shape), np.nan)
        draws[:FIRST_DRAWS] = quality.of_draws(orders[:FIRST_DRAWS], sizes)
        hopeful = (_p_value(observed, draws[:FIRST_DRAWS]) <= CONDITION_LEVEL).any(axis=1)
        if hopeful.any():
            draws[FIRST_DRAWS:, hopeful] = quality.of_draws(orders[FIRST_DRAWS:], sizes[hopeful])
    return [_evidence(own, draws[:, index], max_p) for index, own in enumerate(observed)]


class _Quality:
    """Computes c_h for sets of genes; conditions run along the last axis of each result."""

    def __init__(
        self, matrices: Sequence[Matrix], coexpression: bool, absolute: bool, pool: Executor
    ) -> None:
        self._pool = pool
        self._genes = len(matrices[0])
        self._sums = [
            BlockSums(matrix, coexpression=coexpression, absolute=absolute) for matrix in matrices
        ]
        everything = np.arange(self._genes)
        self._totals = np.array(list(pool.map(lambda sums: sums.total(everything), self._sums)))

    def of_clusters(self, clusters: Sequence[NDArray[np.intp]]) -> NDArray[np.float64]:
        inside = [[sums.total(cluster) for sums in self._sums] for cluster in clusters]
        return self._ratio(np.array(inside), np.array([len(cluster) for cluster in clusters]))

    def of_draws(self, orders: NDArray[np.intp], sizes: NDArray[np.intp]) -> NDArray[np.float64]:
        def inside(batch: NDArray[np.intp]) -> NDArray[np.float64]:
            return np.stack([sums.prefixes(batch)[:, sizes - 1] for sums in self._sums], axis=-1)

        batches = np.array_split(orders[:, : sizes.max()], len(orders) // 25)
        return self._ratio(np.concatenate(list(self._pool.map(inside, batches))), sizes)

    def _ratio(self, inside: NDArray[np.float64], sizes: NDArray[np.intp]) -> NDArray[np.float64]:
        with np.errstate(divide="ignore", invalid="ignore"):
            return inside / (self._totals - inside) * ((self._genes - sizes) / sizes)[:, None]


def _evidence(observed: NDArray[np.float64], draws: NDArray[np.float64], max_p: float) -> Evidence:
    """Test q = w(in) prod_in c_h / (w(out) prod_out c_h), where w(x) = max(1, x (x - 1))."""
    condition_p = _p_value(observed, draws)
    present = condition_p <= CONDITION_LEVEL
    if not present.any():
        return Evidence(np.nan, 1.0, observed, condition_p, present)
    powers = np.where(present, 1, -1)
    weight_in, weight_out = (max(1, x * (x - 1)) for x in (present.sum(), (~present).sum()))
    with np.errstate(all="ignore"):
        quality = weight_in / weight_out * np.prod(observed**powers)
        # Relative to the cluster's own c_h, since a product over many conditions can underflow.
        relative = np.prod((draws / np.abs(observed)) ** powers, axis=1)
    sign = np.asarray(np.copysign(1.0, observed).prod(), np.float64)
    p_value = _p_value(sign, relative, max(max_p, CONDITION_LEVEL))
    return Evidence(float(quality), float(p_value), observed, condition_p, present)


def _p_value(
    observed: NDArray[np.float64], draws: NDArray[np.float64], level: float = CONDITION_LEVEL
) -> NDArray[np.float64]:
    # A draw that ties with the cluster must not lose to it by float32 rounding.
    lowered = observed * (1 - 1e-6 * np.sign(observed))
    return sequential_p_value(lowered, draws, first_look=FIRST_DRAWS, give_up_above=level)
