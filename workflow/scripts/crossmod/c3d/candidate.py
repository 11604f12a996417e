"""What both modes give for each cluster that they test."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

CONDITION_LEVEL = 0.05  # the largest P at which a cluster is present in a condition


class Evidence(NamedTuple):
    """A cluster's overall quality and P, then its quality, P and presence in each condition."""

    quality: float
    p_value: float
    condition_quality: NDArray[np.float64]
    condition_p: NDArray[np.float64]
    present: NDArray[np.bool_]
    kind: str
    difference: tuple[float, float] = (np.nan, np.nan)  # P and q of the direct test


class Candidate(NamedTuple):
    """A tested cluster. `membership` is genes by conditions: where each gene belongs to it."""

    genes: NDArray[np.integer]
    q_values: NDArray[np.float64]
    membership: NDArray[np.bool_]
    origin: tuple[float, ...]  # where it came from, in its mode's own terms
    evidence: Evidence
    kept: bool
