"""How many edges of a network fall within random sets of its nodes."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import sparse

from crossmod.compiled import njit

Integers = NDArray[np.integer]

DEGREE_RATIO = 1.1


def degree_strata(degrees: Integers) -> Integers:
    """Group the nodes whose degrees are within 10%.

    A hub without a peer stays alone: swapping it for a lesser one would flatter its set.
    """
    return (np.log1p(degrees) / np.log(DEGREE_RATIO)).astype(np.intp)


def random_edge_counts(
    edges: sparse.csr_array, strata: Integers, members: Integers, draws: int, rng: Generator
) -> Integers:
    """Count the edges within sets that take as many nodes from each stratum as `members` does.

    `edges` holds each edge once.
    """
    return _count(edges.indptr, edges.indices, *stratified_slots(strata, members), draws, rng)


def stratified_slots(strata: Integers, members: Integers) -> tuple[Integers, Integers, Integers]:
    """Give the nodes by stratum, the places in each that `members` would fill, and their ends."""
    sizes = np.bincount(strata)
    taken = np.bincount(strata[members], minlength=len(sizes))
    pool = np.argsort(strata, kind="stable")
    ends = sizes.cumsum()
    slots = np.flatnonzero(np.arange(len(pool)) < np.repeat(ends - sizes + taken, sizes))
    return pool, slots, np.repeat(ends, taken)


@njit(cache=True, nogil=True)
def shuffle_slots(pool: Integers, slots: Integers, limits: Integers, rng: Generator) -> None:
    """Fisher and Yates's shuffle, stopped once each stratum's first slots are filled."""
    for at, slot in enumerate(slots):
        other = slot + int(rng.random() * (limits[at] - slot))
        pool[slot], pool[other] = pool[other], pool[slot]


@njit(cache=True, nogil=True)
def _count(
    starts: Integers,
    neighbors: Integers,
    pool: Integers,
    slots: Integers,
    limits: Integers,
    draws: int,
    rng: Generator,
) -> Integers:
    counts = np.zeros(draws, np.int64)
    last_drawn = np.full(len(pool), -1, np.int32)
    for draw in range(draws):
        shuffle_slots(pool, slots, limits, rng)
        for slot in slots:
            last_drawn[pool[slot]] = draw
        inside = 0
        for slot in slots:
            for neighbor in neighbors[starts[pool[slot]] : starts[pool[slot] + 1]]:
                inside += last_drawn[neighbor] == draw
        counts[draw] = inside
    return counts
