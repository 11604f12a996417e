"""Robust multi-array average (Irizarry et al. 2003), with the results of R's affy::rma."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from crossmod.archives.background import correct_background
from crossmod.compiled import njit
from crossmod.errors import InputError

MAX_SWEEPS = 10
TOLERANCE = 0.01


def rma(arrays: Iterable[NDArray], starts: NDArray, *, count: int) -> NDArray[np.float64]:
    """Give log2 expression, probe sets x arrays, from `count` vectors of PM intensities.

    Probe set i is `array[starts[i] : starts[i + 1]]`. Each array is corrected for background,
    all are given their mean quantiles, and each probe set is summarised by median polish.
    A normalised value depends only on its rank, so only ranks are kept: pass a generator and
    memory is four bytes per probe and array.
    """
    probes = int(starts[-1])
    ranks = np.empty((count, probes), np.int32)
    quantiles = np.zeros(probes)
    for index, array in zip(range(count), arrays, strict=True):
        try:
            ranks[index], corrected = _rank_and_correct(array, probes)
        except InputError as error:
            raise InputError(f"Array {index + 1} of {count}: {error}. Leave it out.") from None
        quantiles += corrected
    # Tied probes take the quantile at their mean rank, which may lie between two.
    doubled = np.repeat(quantiles / count, 2)
    return _summarise(ranks, np.log2((doubled[:-1] + doubled[1:]) / 2), starts)


def _rank_and_correct(array: NDArray, probes: int) -> tuple[NDArray, NDArray[np.float64]]:
    """Give twice each probe's 0-based mean rank, and the corrected intensities in order."""
    array = np.asarray(array, np.float64)
    if (finite := np.count_nonzero(np.isfinite(array))) != probes or len(array) != probes:
        raise InputError(f"expected {probes:,} finite intensities, found {finite:,}")
    levels, level_of, counts = np.unique(array, return_inverse=True, return_counts=True)
    # The correction is increasing, so it leaves the ranks as they are.
    corrected = np.repeat(correct_background(levels, counts), counts)
    return (2 * np.cumsum(counts) - counts - 1)[level_of], corrected


@njit(cache=True, nogil=True)
def _summarise(ranks: NDArray, by_rank: NDArray, starts: NDArray) -> NDArray[np.float64]:
    expression = np.empty((len(starts) - 1, len(ranks)))
    for probe_set in range(len(expression)):
        first = starts[probe_set]
        values = np.empty((starts[probe_set + 1] - first, len(ranks)))
        for array in range(len(ranks)):
            for probe in range(len(values)):
                values[probe, array] = by_rank[ranks[array, first + probe]]
        _median_polish(values, expression[probe_set])
    return expression


@njit(cache=True, nogil=True)
def _median_polish(residuals: NDArray, expression: NDArray) -> None:
    """Fit Tukey's overall + probe + array effects; `expression` gets overall + array."""
    probes, arrays = residuals.shape
    probe_effects = np.zeros(probes)
    scratch = np.empty((2, max(probes, arrays)))
    expression[:] = 0
    previous = 0.0
    for _ in range(MAX_SWEEPS):
        for probe in range(probes):
            median = _median(residuals[probe], scratch)
            probe_effects[probe] += median
            for array in range(arrays):
                residuals[probe, array] -= median
        total = 0.0
        for array in range(arrays):
            median = _median(residuals[:, array], scratch)
            expression[array] += median
            for probe in range(probes):
                residuals[probe, array] -= median
                total += abs(residuals[probe, array])
        if total == 0 or abs(1 - previous / total) < TOLERANCE:
            break
        previous = total
    expression += _median(probe_effects, scratch)


@njit(cache=True, nogil=True)
def _median(values: NDArray, scratch: NDArray) -> float:
    """Quickselect that neither allocates nor branches on the data, unlike np.median."""
    size = len(values)
    for index in range(size):
        scratch[0, index] = values[index]
    # The two middle ranks, equal for an odd size, within the values still in play.
    lower, upper = (size - 1) // 2, size // 2
    while True:
        pivot = scratch[0, size // 2]
        smaller = larger = 0
        for index in range(size):
            value = scratch[0, index]
            scratch[0, smaller] = scratch[1, larger] = value
            smaller += value < pivot
            larger += value > pivot
        first_larger = size - larger
        if upper < smaller:
            size = smaller
        elif lower >= first_larger:
            lower, upper, size = lower - first_larger, upper - first_larger, larger
            for index in range(size):
                scratch[0, index] = scratch[1, index]
        else:
            low = scratch[0, :smaller].max() if lower < smaller else pivot
            high = scratch[1, :larger].min() if upper >= first_larger else pivot
            return float(low + high) / 2
