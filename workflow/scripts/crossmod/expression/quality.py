"""Which samples and genes of a table are too poorly measured to use."""

import numpy as np
from numpy.typing import NDArray

from crossmod.expression.correlation import unit_rows

Matrix = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Shares of the median sample's.
LEAST_DEPTH, LEAST_DETECTED = 0.05, 0.2
LEAST_READS, LEAST_SHARE_SEEN, LEAST_SEEN = 5, 0.2, 3
MOST_DEVIATIONS, LEAST_DISTANCE_RATIO = 5.0, 2.0
SAMPLED_GENES = 5000


def failed_libraries(values: Matrix, *, are_counts: bool) -> Mask:
    """Mark the samples with a small share of the usual reads, or of the usual genes detected."""
    detected = np.count_nonzero(np.nan_to_num(values), axis=0)
    failed = detected < LEAST_DETECTED * np.median(detected)
    if are_counts:
        depths = np.nansum(values, axis=0)
        failed |= depths < LEAST_DEPTH * np.median(depths)
    return np.asarray(failed)


def barely_seen(counts: Matrix) -> Mask:
    """Mark the genes that reach 5 reads in under a fifth of the samples, or in under three.

    Their logs are mostly zeros, and the few reads follow the depth of the library.
    """
    needed = max(LEAST_SEEN, LEAST_SHARE_SEEN * counts.shape[1])
    return np.asarray((counts >= LEAST_READS).sum(axis=1) < needed)


def outlying_samples(logs: Matrix) -> Mask:
    """Mark the samples that are far even from the samples most like them.

    A time course or a mixture of tissues spreads widely, but each of its samples has neighbours.
    """
    profiles = unit_rows(logs[:: max(1, len(logs) // SAMPLED_GENES)].T)
    if len(profiles) < 6:
        return np.zeros(len(profiles), bool)
    # The third neighbour, so that two faulty samples do not vouch for each other.
    distances = np.sqrt(np.maximum(1 - np.partition(profiles @ profiles.T, -4, axis=1)[:, -4], 0))
    usual = np.median(distances)
    spread = 1.4826 * np.median(np.abs(distances - usual))
    return np.asarray(
        distances > max(usual + MOST_DEVIATIONS * spread, LEAST_DISTANCE_RATIO**0.5 * usual)
    )
