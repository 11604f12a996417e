"""How far two sets of modules agree, and how that grows with the runs behind them."""

from collections.abc import Callable, Iterable
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError

Labels = NDArray[np.integer]
TRIALS_PER_HALF = 8  # more add comparisons quadratically, and little precision


def pairs_in(modules: Labels) -> int:
    """Count the pairs of genes that share a module other than 0."""
    sizes = np.unique(modules[modules > 0], return_counts=True)[1]
    return int(sizes @ (sizes - 1)) // 2


def pairs_in_both(a: Labels, b: Labels) -> int:
    return pairs_in(np.where((a > 0) & (b > 0), a.astype(np.int64) * (b.max() + 1) + b, 0))


def overlap(a: Labels, b: Labels) -> float:
    """Give I / (I + II + III) of Yan et al. (2014), or NaN if no two genes share a module.

    Of the gene pairs that share a module in `a` or in `b`, this is the share that do in both.
    Genes of module 0 share a module with none.
    """
    both = pairs_in_both(a, b)
    either = pairs_in(a) + pairs_in(b) - both
    return both / either if either else float("nan")


def compare_trials(
    pool: Labels, sizes: Iterable[int], modules_of: Callable[[Labels], Labels]
) -> pd.DataFrame:
    """Give the overlaps of trials of each size: disjoint sets of the runs in `pool`.

    Each half of the pool makes a reference. A trial is compared with the other trials, with the
    reference that holds its runs (nested, as in the paper) and with the one that does not.
    """
    half = len(pool) // 2
    references = [modules_of(pool[:half]), modules_of(pool[half : 2 * half])]
    rows = []
    for size in sorted(set(sizes)):
        if size > half:
            raise InputError(f"Two trials of {size} runs need {2 * size} runs, not {len(pool)}.")
        trials = [
            (side, modules_of(pool[side * half :][first : first + size]))
            for side in (0, 1)
            for first in range(0, half - size + 1, size)[:TRIALS_PER_HALF]
        ]
        overlaps = {
            "between trials": [overlap(a, b) for (_, a), (_, b) in combinations(trials, 2)],
            "nested reference": [overlap(own, references[side]) for side, own in trials],
            "independent reference": [overlap(own, references[1 - side]) for side, own in trials],
        }
        for name, listed in overlaps.items():
            values = pd.Series(listed)
            rows.append(
                (size, name, half, len(trials), values.count(), values.mean(), values.std())
            )
    columns = ["runs", "comparison", "reference_runs", "trials", "comparisons", "overlap", "sd"]
    return pd.DataFrame(rows, columns=columns)
