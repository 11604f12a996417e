"""WGCNA and DiffCoEx at several settings, which share their overlaps and trees."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossmod.baselines.diffcoex import differential_tree
from crossmod.baselines.diffcoex import modules_from_tree as cut_differential
from crossmod.baselines.linkage import Integers
from crossmod.baselines.wgcna import consensus_trees, scale_free_power
from crossmod.baselines.wgcna import modules_from_tree as cut_consensus
from crossmod.papers.patterns import PATTERNS, TARGETS, simulate_patterns

Matrices = Mapping[str, NDArray[np.float64]]
Labels = dict[str, Integers]  # by setting

CUT_HEIGHTS = {"cut at 0.995": 0.995, "cut at 99%": None}


def powers_to_try(matrices: Matrices) -> dict[str, int]:
    """Name the usual soft power, and the one that the scale-free rule gives on all conditions."""
    return {"power 6": 6, "scale-free power": scale_free_power(list(matrices.values()))}


def wgcna_sweep(
    matrices: Matrices, powers: Mapping[str, int], *, subsets: Mapping[str, Collection[str]]
) -> dict[str, Labels]:
    """Find the consensus modules of each subset of the conditions, at each power and cut."""
    found: dict[str, Labels] = {subset: {} for subset in subsets}
    positions = [[list(matrices).index(name) for name in own] for own in subsets.values()]
    for power, names in _by_value(powers).items():
        trees = consensus_trees(list(matrices.values()), power, positions)
        for (subset, conditions), tree in zip(subsets.items(), trees, strict=True):
            chosen = [matrices[name] for name in conditions]
            for cut, height in CUT_HEIGHTS.items():
                labels = cut_consensus(tree, chosen, cut_height=height)
                found[subset] |= {f"{name}, {cut}": labels for name in names}
    return found


def diffcoex_sweep(matrices: Matrices, powers: Mapping[str, int]) -> Labels:
    """Find the differential modules of all conditions, at each power and cut."""
    found: Labels = {}
    chosen = list(matrices.values())
    for power, names in _by_value(powers).items():
        tree = differential_tree(chosen, power)
        for cut, height in CUT_HEIGHTS.items():
            labels = cut_differential(tree, chosen, cut_height=height)
            found |= {f"{name}, {cut}": labels for name in names}
    return found


def _by_value(powers: Mapping[str, int]) -> dict[int, list[str]]:
    """Group the names, so that a power that has two is worked out once."""
    return {value: [name for name in powers if powers[name] == value] for value in powers.values()}


def run(
    _inputs: list[str], outputs: list[str], *, samples: str, density: str, replicate: str
) -> None:
    data = simulate_patterns(samples=int(samples), density=float(density), replicate=int(replicate))
    matrices = {condition: table.to_numpy() for condition, table in data.items()}
    powers = powers_to_try(matrices)
    consensus = wgcna_sweep(matrices, powers, subsets=PATTERNS)
    differential = diffcoex_sweep(matrices, powers)
    calls: dict[str, Any] = {}
    for name, target in TARGETS.items():
        found = consensus[target.pattern] if target.rival == "WGCNA" else differential
        for setting, labels in found.items():
            power = powers[setting.partition(",")[0]]
            key = f"{samples};{density};{replicate};{name};{target.rival};{setting};{power}"
            calls[key] = labels == np.arange(1, labels.max() + 1)[:, None]
    np.savez_compressed(outputs[0], **calls)
