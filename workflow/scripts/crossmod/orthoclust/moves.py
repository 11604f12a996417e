"""Anneal one level by moving single nodes to the modules of their neighbours."""

import numpy as np
from numpy.typing import NDArray

from crossmod.compiled import njit
from crossmod.orthoclust.level import Indices, Level, add_degrees, gather_rewards, null_penalty
from crossmod.orthoclust.random_state import RandomState, random_bits, uniform

# Accepting a loss below T times a logistic variate is a heat bath over two choices.
_QUANTILES = (np.arange(1024) + 0.5) / 1024
LOGISTIC = np.log(_QUANTILES / (1 - _QUANTILES))
# Gains below this, in units of a typical edge, are rounding errors.
TOLERANCE = 1e-6


@njit(cache=True, nogil=True)
def move_nodes(level: Level, labels: Indices, temperatures: NDArray, state: RandomState) -> int:
    """Sweep once at each temperature, changing `labels` in place, and count the moves.

    A node weighs its module against the best other: a neighbour's, or a vacant one. It then keeps
    a margin, the least that a move would lose, which shrinks as its neighbours move. A visit draws
    the loss that it will accept first, so most visits end at one comparison with the margin.

    Margins ignore changes in the null model and in triplets, but the first sweep weighs every
    node, so a call at temperature 0 that returns 0 proves a local optimum.
    """
    n_nodes = len(labels)
    n_labels = 0
    for label in labels:
        n_labels = max(n_labels, label + 1)
    n_labels += 16 + n_labels // 4  # room for new modules
    totals = np.zeros((n_labels, level.n_species, 2), np.float64)
    sizes = np.zeros(n_labels, np.uint32)
    for position, label in enumerate(labels):
        add_degrees(level, totals, position, label, 1.0)
        sizes[label] += 1
    vacant = np.empty(n_labels, np.uint32)
    n_vacant = 0
    for label in range(n_labels - 1, -1, -1):
        vacant[n_vacant] = label
        n_vacant += sizes[label] == 0

    rewards = np.zeros(n_labels, np.float64)
    seen = np.zeros(n_labels, np.uint8)
    found = np.empty(n_labels + 1, np.uint32)
    margins = np.full(n_nodes, -np.inf, np.float32)
    moves = 0
    for temperature in temperatures:
        moves_before = moves
        for position in range(n_nodes):
            node = np.uint32(position)
            allowed = temperature * LOGISTIC[random_bits(state) >> np.uint64(54)] - TOLERANCE
            if margins[node] >= allowed:
                continue
            own = labels[node]
            count = gather_rewards(level, labels, node, rewards, seen, found)
            add_degrees(level, totals, node, own, -1.0)
            stay = rewards[own] - null_penalty(level, totals, node, own)
            rewards[own], seen[own] = 0, 0
            target, gain, score = own, -np.inf, -np.inf
            if n_vacant and sizes[own] > 1:
                target, gain, score = vacant[n_vacant - 1], 0.0, 0.0
            for index in range(1, count):
                label = found[index]
                offer = rewards[label] - null_penalty(level, totals, node, label)
                rewards[label], seen[label] = 0, 0
                # Noise gives close rivals their turn.
                noisy = offer + temperature * uniform(state)
                if noisy > score:
                    target, gain, score = label, offer, noisy
            margins[node] = stay - gain
            if stay - gain < allowed:
                moves += 1
                labels[node] = target
                margins[node] = gain - stay
                n_vacant -= sizes[target] == 0
                sizes[target] += 1
                sizes[own] -= 1
                vacant[n_vacant] = own
                n_vacant += sizes[own] == 0
                for link in range(level.link_starts[node], level.link_starts[node + 1]):
                    other = level.neighbors[link]
                    reward = level.rewards[link]
                    # A link that now favours the neighbour's own module leaves its margin safe.
                    side = np.float32(labels[other] == target) - np.float32(labels[other] == own)
                    margins[other] -= abs(reward) - side * reward
            add_degrees(level, totals, node, labels[node], 1.0)
        if temperature == 0 and moves == moves_before:
            break
    return moves
