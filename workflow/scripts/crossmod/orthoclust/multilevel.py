"""Multilevel annealing: move single genes and ever larger groups of them while cooling.

Single flips cannot merge or split domains, which is where a plain heat bath gets stuck. A cycle
here cuts the modules into small pieces, contracts each piece to a node, anneals that smaller graph
in the same way, and then anneals its own nodes again. Each cycle cuts different pieces. The
contraction within modules follows Traag, Waltman and van Eck 2019 (Scientific Reports 9:5233).

Temperatures are in the level's units, in which a typical edge has a reward of 1.
"""

from collections.abc import Iterator

import numpy as np

from crossmod.orthoclust.coarsening import contract, split_into_pieces
from crossmod.orthoclust.level import Indices, Level
from crossmod.orthoclust.moves import move_nodes
from crossmod.orthoclust.random_state import RandomState

HOTTEST, COLDEST = 1.5, 0.08
# Larger nodes have stronger links, and need more heat to move.
WARMING_PER_LEVEL = 1.4
# The sweeps before a level is contracted and after it is expanded, as shares of its temperature.
SWEEPS_BEFORE = np.ones(5)
SWEEPS_AFTER = np.array([1, 0.75, 0.5, 0.25])
GREEDY_SWEEPS = np.zeros(20)
# Noise in the choice of pieces. It halves at each level, so that large pieces follow weak seams.
PIECE_NOISE = 1.5
# Modules merge more readily than they split, so some cycles run at a raised resolution.
SPLITTING_RESOLUTION, SPLITTING_PERIOD = 1.5, 4
# Contracting stops once it keeps this share of the nodes.
STALLED = 0.95


def multilevel(level: Level, state: RandomState, *, effort: int) -> Indices:
    """Run `effort` cycles, from a module per gene.

    In the result no gene gains by joining a neighbour's module or by standing alone.
    """
    labels = np.arange(level.n_nodes, dtype=np.uint32)
    splitting = level._replace(degrees=level.degrees * np.sqrt(SPLITTING_RESOLUTION))
    for cycle, (temperature, split) in enumerate(_schedule(effort)):
        current = splitting if split else level
        if cycle == 0:
            move_nodes(current, labels, temperature * SWEEPS_BEFORE, state)
        labels = _cycle(current, labels, temperature, PIECE_NOISE, state)
    settle(level, labels, state)
    return labels


def settle(level: Level, labels: Indices, state: RandomState) -> None:
    """Move single nodes, changing `labels` in place, until none gains by it."""
    while move_nodes(level, labels, GREEDY_SWEEPS, state):
        pass


def _schedule(effort: int) -> Iterator[tuple[float, bool]]:
    """Give each cycle's temperature, and whether it splits. The first only builds modules."""
    yield COLDEST, effort >= SPLITTING_PERIOD
    for remaining in reversed(range(effort - 1)):
        temperature = COLDEST + (HOTTEST - COLDEST) * remaining / effort
        yield temperature, remaining > SPLITTING_PERIOD and (remaining + 1) % SPLITTING_PERIOD == 0


def _cycle(
    level: Level, labels: Indices, temperature: float, noise: float, state: RandomState
) -> Indices:
    labels = _renumber(labels)
    pieces, n_pieces = split_into_pieces(level, labels, noise, state)
    if n_pieces < STALLED * level.n_nodes:
        coarse = contract(level, pieces, n_pieces)
        coarse_labels = np.empty(n_pieces, np.uint32)
        coarse_labels[pieces] = labels
        warmer = temperature * WARMING_PER_LEVEL
        move_nodes(coarse, coarse_labels, warmer * SWEEPS_BEFORE, state)
        labels = _cycle(coarse, coarse_labels, warmer, noise / 2, state).take(pieces)
    move_nodes(level, labels, temperature * SWEEPS_AFTER, state)
    return labels


def _renumber(labels: Indices) -> Indices:
    """Close the gaps between labels, so that the tables by module stay in the CPU's cache."""
    return (np.cumsum(np.bincount(labels) > 0) - 1).astype(np.uint32).take(labels)
