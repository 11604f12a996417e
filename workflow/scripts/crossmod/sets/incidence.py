"""Sparse matrices that mark which gene is in which module or set."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse


def incidence(
    rows: pd.Series, columns: pd.Series, row_ids: pd.Index, column_ids: pd.Index
) -> sparse.csr_array:
    """Mark the pairs whose row and column are both known."""
    at = np.array([row_ids.get_indexer(rows), column_ids.get_indexer(columns)])
    at = at[:, (at >= 0).all(axis=0)]
    shape = len(row_ids), len(column_ids)
    return sparse.csr_array((np.ones(at.shape[1], dtype=bool), tuple(at)), shape=shape)


def label_incidence(labels: NDArray[np.integer]) -> sparse.csr_array:
    """Give labels by genes, from one label per gene. Row 0 is label 0."""
    return sparse.csr_array((np.ones(len(labels), int), (labels, np.arange(len(labels)))))
