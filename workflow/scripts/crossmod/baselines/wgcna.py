"""WGCNA's consensus modules: R's blockwiseConsensusModules in one block, with its defaults.

Matrices are genes by samples, one per condition. Labels number the modules from 1 by falling
size; 0 is no module.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from crossmod.baselines.eigengenes import merge_close_modules
from crossmod.baselines.linkage import Integers, Tree, average_linkage
from crossmod.baselines.soft_power import POWERS, scale_free_fits
from crossmod.baselines.tom import Singles, checked_matrices, overlap_triangle
from crossmod.baselines.tree_cut import cut_tree
from crossmod.errors import InputError
from crossmod.expression.correlation import unit_rows
from crossmod.expression.eigengenes import eigengene

MIN_SIZE = 20
CALIBRATION_QUANTILE = 0.95
CORE_KME, LEAST_KME = 0.5, 0.2
MERGE_HEIGHT = 0.15
GOOD_FIT = 0.85
CACHED_PAIRS = 1 << 16


class Overlap(NamedTuple):
    """One condition's topological overlaps, and the quantile that calibrates them."""

    triangle: Singles
    quantile: float


def consensus_modules(
    matrices: Sequence[ArrayLike], *, power: float = 6, cut_height: float | None = 0.995
) -> Integers:
    """Find the modules that all conditions share. A `cut_height` of None is 99% of the range."""
    arrays = checked_matrices(matrices)
    [tree] = consensus_trees(arrays, power, [range(len(arrays))])
    return modules_from_tree(tree, arrays, cut_height=cut_height)


def scale_free_power(matrices: Sequence[ArrayLike]) -> int:
    """Give the lowest power whose scale-free fit exceeds 0.85 in every condition.

    If there is none, give WGCNA's advice for unsigned networks at the smallest sample count.
    """
    arrays = checked_matrices(matrices)
    fitting = np.ones(len(POWERS), bool)
    for array in arrays:
        fitting &= scale_free_fits(array) > GOOD_FIT
        if not fitting.any():
            samples = min(array.shape[1] for array in arrays)
            return 6 + (samples <= 40) + (samples <= 30) + (samples < 20)
    return POWERS[fitting.argmax()]


def topological_overlap(matrix: ArrayLike, power: float) -> Overlap:
    """Give the overlaps of the network |Pearson's r| ** power."""
    rows = unit_rows(checked_matrices([matrix])[0]).astype(np.float32)
    columns = np.ascontiguousarray(rows.T)
    triangle = overlap_triangle(lambda block: np.abs(rows[block] @ columns), len(rows), power)
    return Overlap(triangle, _quantile(triangle, CALIBRATION_QUANTILE))


def consensus_trees(
    matrices: Sequence[ArrayLike], power: float, subsets: Sequence[Collection[int]]
) -> Iterator[Tree]:
    """Cluster the least overlap over each subset of the conditions, given by position.

    Each overlap is raised so that its quantile is that of the subset's earliest condition. The
    overlaps take nearly all the time, so each is made once, and only one is held at a time.
    """
    arrays = checked_matrices(matrices)
    if not all(subset and set(subset) <= set(range(len(arrays))) for subset in map(list, subsets)):
        raise InputError(f"Subsets list positions from 0 to {len(arrays) - 1}, unlike {subsets}.")
    least: dict[int, Overlap] = {}  # by subset; the triangles hold logarithms
    for condition, matrix in enumerate(arrays):
        overlap = topological_overlap(matrix, power)
        np.log(overlap.triangle, out=overlap.triangle)
        for at, subset in enumerate(subsets):
            if condition in subset and at in least:
                _lower_to(least[at], overlap)
            elif condition in subset:
                least[at] = Overlap(overlap.triangle.copy(), overlap.quantile)
        del overlap  # before the next is made
    for at in range(len(subsets)):
        logs = least.pop(at).triangle
        yield average_linkage(np.exp(logs, out=logs))


def modules_from_tree(
    tree: Tree, matrices: Sequence[ArrayLike], *, cut_height: float | None
) -> Integers:
    """Cut the tree, drop genes and modules that do not follow their eigengene, and merge.

    A gene's kME is its least absolute correlation with the eigengene over the conditions.
    """
    conditions = [unit_rows(array) for array in checked_matrices(matrices)]
    labels = cut_tree(tree, cut_height=cut_height, deep_split=2, min_size=MIN_SIZE)
    for label in range(1, labels.max() + 1):
        genes = np.flatnonzero(labels == label)
        kme = np.min([np.abs(rows[genes] @ eigengene(rows[genes])) for rows in conditions], axis=0)
        stays = kme >= LEAST_KME
        sound = np.count_nonzero(kme > CORE_KME) >= MIN_SIZE / 3 and stays.sum() >= MIN_SIZE
        labels[genes[~stays] if sound else genes] = 0
    return merge_close_modules(labels, conditions, MERGE_HEIGHT)


def _lower_to(least: Overlap, other: Overlap) -> None:
    """Calibrate `other` and keep the smaller of each pair in `least`; both hold logarithms."""
    # No power moves an overlap of 1.
    exponent = float(np.log(least.quantile) / np.log(other.quantile)) if other.quantile < 1 else 1.0
    for start in range(0, len(least.triangle), CACHED_PAIRS):
        part = slice(start, start + CACHED_PAIRS)
        np.minimum(least.triangle[part], exponent * other.triangle[part], out=least.triangle[part])


def _quantile(values: Singles, share: float) -> float:
    """Give NumPy's "median_unbiased" quantile (R's type 8) from one partition, not several."""
    position = min((len(values) + 1 / 3) * share - 2 / 3, len(values) - 1)
    below = min(int(position), len(values) - 2)
    parted = np.partition(values, below)
    low, high = float(parted[below]), float(parted[below + 1 :].min())
    return low + (position - below) * (high - low)
