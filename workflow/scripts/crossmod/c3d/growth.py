"""Grow tested seeds into modules, each module once."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.c3d.candidate import CONDITION_LEVEL, Candidate, Evidence
from crossmod.c3d.held_out import RandomGenes, Seeds
from crossmod.c3d.membership import Membership, fit_membership, q_values
from crossmod.c3d.whitening import Whitened

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
LEAST_GENES = 10
LEAST_SEED_KEPT = 0.2  # of its squared weight; less, and the module is not what was tested
SAME_SEED_COSINE = 0.6
CONFIRMING_P = 0.001
SMALLEST_P = 1e-300


class Search:
    """Grows seeds in all samples, and remembers which genes and seeds are spent.

    Bonferroni's correction for all tests so far bounds the chance of any false module. Each
    further check only ever withdraws a call, so it leaves the P-values valid.
    """

    def __init__(self, conditions: Sequence[Whitened], error_rate: float, max_p: float) -> None:
        self._conditions, self._error_rate, self._max_p = conditions, error_rate, max_p
        self.free = np.ones(len(conditions[0].rows), bool)
        self._searches = self._tests = 0
        self._tried: list[sparse.csr_array] = []

    def grow(self, seeds: Seeds, pool: Executor) -> Iterator[Candidate]:
        """Take the seeds that pass, strongest first."""
        self._searches += 1
        self._tests += seeds.log_p.size
        null = RandomGenes(self._conditions, self.free, pool)
        squares = seeds.weights.astype(float) ** 2
        overall = np.minimum(1, np.exp(seeds.log_p.min(axis=1)) * self._tests)
        waiting = overall <= self._max_p
        if self._tried:
            cosines = seeds.weights @ sparse.vstack(self._tried).T
            waiting &= cosines.max(axis=1).toarray() <= SAME_SEED_COSINE
        for lead in np.argsort(seeds.log_p.sum(axis=1), kind="stable"):
            if not waiting[lead]:
                continue
            self._tried.append(seeds.weights[[lead]])
            weights = self._tried[-1].toarray()[0]
            waiting &= seeds.weights @ weights <= SAME_SEED_COSINE
            # A seed must stand without the genes of earlier modules, or it would join them up.
            if grown := self._grow_one(weights * self.free, lead, seeds, squares, null):
                fit, present, condition_p = grown
                genes, q, membership = _members(fit, present, self._error_rate)
                is_new = len(genes) >= LEAST_GENES and self.free[genes].mean() > 0.5
                if is_new:
                    self.free[genes] = False
                    waiting &= squares @ self.free > 0.5
                evidence = _evidence(
                    genes, membership, self._conditions, overall[lead], condition_p
                )
                yield Candidate(genes, q, membership, (self._searches,), evidence, bool(is_new))

    def _grow_one(
        self, weights: Array, lead: int, seeds: Seeds, squares: sparse.csr_array, null: RandomGenes
    ) -> tuple[Membership, Mask, Array] | None:
        """Give the module's members, where it is present and its P there, unless the seed fails."""
        log_p = np.maximum(seeds.log_p[lead], seeds.tested_by[lead].log_p_of(weights))
        if np.exp(log_p.min()) * self._tests > self._max_p:
            return None
        tried = np.exp(log_p) * len(log_p) <= self._max_p
        fit = fit_membership(list(compress(self._conditions, tried)), weights)
        held = squares @ fit.chance
        if held[lead] < LEAST_SEED_KEPT:
            return None

        # Every seed that lies mostly within the module is a test of it.
        within = held > 0.5
        within[lead] = True
        condition_p = np.minimum(1, np.exp(seeds.log_p[within].min(axis=0)) * within.sum())
        # The members in its best condition must hold together in the others too. Otherwise the
        # seed passed there through stray genes, which belong to something else.
        anchor = fit.where[log_p[tried].argmin()]
        present = (condition_p <= CONDITION_LEVEL) & (null.log_p_of(anchor) <= np.log(CONFIRMING_P))
        if not present.any():
            return None
        if not np.array_equal(present, tried):
            fit = fit_membership(list(compress(self._conditions, present)), anchor)
        silent = np.array([own.silent for own in compress(self._conditions, present)])
        return fit._replace(where=fit.where * ~silent), present, condition_p


def _members(
    fit: Membership, present: Mask, error_rate: float
) -> tuple[NDArray[np.intp], Array, Mask]:
    """Give the genes, their q-values, and genes by conditions: where each belongs."""
    q = q_values(fit.chance)
    genes = np.flatnonzero((q <= error_rate) & (fit.chance > 0.5))
    where = fit.where.T[genes]
    membership = np.zeros((len(genes), len(present)), bool)
    membership[:, present] = where >= np.minimum(fit.chance[genes] / 2, where.max(axis=1))[:, None]
    return genes, q[genes], membership


def _evidence(
    genes: NDArray[np.intp],
    membership: Mask,
    conditions: Sequence[Whitened],
    p_value: float,
    condition_p: Array,
) -> Evidence:
    """Measure quality as the mean correlation of the members, or of all genes where none is."""
    present = np.asarray(membership.any(axis=0))
    quality = np.zeros(len(conditions))
    for at, own in enumerate(conditions):
        members = own.rows[genes[membership[:, at]] if membership[:, at].sum() > 1 else genes]
        total = np.square(members.sum(axis=0, dtype=float)).sum() - np.square(members).sum()
        quality[at] = total / max(len(members) * (len(members) - 1), 1)
    mean = float(quality[present].mean()) if present.any() else np.nan
    floored = np.maximum(condition_p, SMALLEST_P)
    return Evidence(mean, max(p_value, SMALLEST_P), quality, floored, present)
