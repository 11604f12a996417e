"""Bring counts and abundances to the log scale on which correlations are taken."""

import numpy as np
from numpy.typing import NDArray

from crossmod.errors import InputError

Matrix = NDArray[np.float64]
HIGHEST_LOG = 40  # 2^40 is beyond any count or intensity


def choose_transform(values: Matrix) -> tuple[str, str]:
    """Tell counts, linear abundances and logged values apart; give the transform and why."""
    lowest, highest = np.nanmin(values), np.nanmax(values)
    if lowest < 0 and highest < 25 * max(HIGHEST_LOG, -lowest):
        return "none", "there are negative values, so they are logged or centred already"
    sample = values[:: max(1, values.size // 2**20)]
    positive = sample[sample > 0]
    whole = positive == np.round(positive)
    # Logs that were cut off at a floor are mostly whole too, but small.
    if (
        lowest >= 0
        and whole.size
        and (whole.mean() > 0.5 if highest > HIGHEST_LOG else whole.all())
    ):
        return "log_cpm", "most values are whole numbers, so they are counts"
    if highest <= HIGHEST_LOG:
        return "none", f"no value is above {HIGHEST_LOG}, so they are logged already"
    totals = np.nansum(values, axis=0)
    # TPM and FPKM add up to about a million; larger totals are sequencing depths.
    if totals.max() > totals.min() * (1.1 if np.median(totals) > 2e6 else 1.5):
        return "log_cpm", "the values are linear and the samples' totals differ, as raw counts do"
    return "log2", "the values are linear and the samples' totals are alike, as with TPM or FPKM"


def transform(values: Matrix, name: str, sizes: Matrix | None = None) -> Matrix:
    """Apply `none`, `log2` = log2(x + 1), or `log_cpm` = log2(counts per million + 1)."""
    if name == "none":
        return values
    if np.nanmin(values) < 0 and np.nanmax(values) <= HIGHEST_LOG:
        raise InputError(f"transform: {name} was asked for, but the values are logged already")
    values = np.maximum(values, 0)  # background subtraction leaves intensities below zero
    if name == "log_cpm":
        values *= 1e6 / (library_sizes(values) if sizes is None else sizes)
    values += 1
    return np.log2(values, out=values)


def library_sizes(counts: Matrix) -> Matrix:
    """Give median-of-ratios size factors (Anders and Huber 2010), scaled to the mean total.

    Plain totals follow a few abundant genes, which would make all other genes correlate.
    """
    totals = np.nansum(counts, axis=0)
    everywhere = (counts > 0).all(axis=1)
    if everywhere.sum() < 100:
        return np.asarray(totals)
    logs = counts[everywhere].astype(float, copy=False)
    np.log(logs, out=logs)
    logs -= logs.mean(axis=1, keepdims=True)
    medians = np.median(logs, axis=0, overwrite_input=True)
    return np.asarray(np.exp(medians + np.log(totals).mean()))
