"""Measures of modules that the calibration and the comparison of methods share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

GeneSets = Sequence[set[str]]


def gene_sets(modules: pd.DataFrame, least: int = 1) -> list[set[str]]:
    """Give the genes of each module from 1, from rows of module and gene."""
    sets = (set(genes) for _, genes in modules[modules["module"] > 0].groupby("module")["gene"])
    return [own for own in sets if len(own) >= least]


def jaccard(first: GeneSets, second: GeneSets) -> np.ndarray:
    genes = pd.Index(sorted(set().union(*first, *second)))

    def marks(sets: GeneSets) -> sparse.csr_array:
        columns = genes.get_indexer([gene for own in sets for gene in own])
        starts = np.cumsum([0, *map(len, sets)])
        return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(sets), len(genes)))

    a, b = marks(first), marks(second)
    shared = (a @ b.T).toarray()
    return shared / (a.sum(axis=1)[:, None] + b.sum(axis=1) - shared)


def share_recurring(first: GeneSets, second: GeneSets) -> float:
    """Give the share of `first` that comes back in `second` at a Jaccard index of 0.5."""
    return float((jaccard(first, second).max(axis=1) >= 0.5).mean()) if first and second else 0.0
