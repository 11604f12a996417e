"""Benjamini and Hochberg's (1995) correction for many tests."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def benjamini_hochberg(p_values: ArrayLike) -> NDArray[np.float64]:
    """Give q-values along the last axis. A missing P is no test, and its q is missing too."""
    from statsmodels.stats.multitest import fdrcorrection  # slow to load, and not every job tests

    p_values = np.asarray(p_values, dtype=np.float64)
    q_values = np.full(p_values.shape, np.nan)
    for row in np.ndindex(p_values.shape[:-1]):
        tested = ~np.isnan(p_values[row])
        q_values[row][tested] = fdrcorrection(p_values[row][tested])[1]
    return q_values
