"""Keep one or two subjects from making genes correlate."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, comb, ndtri

Matrix = NDArray[np.float64]
Codes = NDArray[np.intp]

# Shares of a profile's variance above which it rests on one subject, and on two.
MOST_HELD = (0.5, 0.7)


def clip_extremes(values: Matrix, subjects: Codes, *, slack: float) -> Matrix:
    """Pull each row's two highest and two lowest subjects in, and then its samples likewise.

    They go to the next value, but no nearer to the centre than `slack` standard deviations.
    """
    sizes = np.bincount(subjects)
    if sizes.max() > 1:
        means = values @ (np.eye(len(sizes))[subjects] / sizes)
        values = values + (_clip(means, slack) - means)[:, subjects]
    return _clip(values, slack)


def _clip(values: Matrix, slack: float) -> Matrix:
    count = values.shape[1]
    extremes = min(2, (count - 2) // 4)
    if extremes < 1:
        return values
    inner = np.sort(values, axis=1)[:, extremes:-extremes]
    low, high = inner[:, :1], inner[:, -1:]
    if slack:
        inner_normal = ndtri((np.arange(extremes, count - extremes) + 0.625) / (count + 0.25))
        centre = inner.mean(axis=1, keepdims=True)
        reach = slack * inner.std(axis=1, keepdims=True) / inner_normal.std()
        low, high = np.minimum(low, centre - reach), np.maximum(high, centre + reach)
    return np.minimum(np.maximum(values, low), high)


def rests_on_few(profile: Matrix, subjects: Codes, *, level: float) -> bool:
    """Tell whether one or two subjects hold most of the variance of a module's mean profile.

    Among few samples that is usual, so it must also be rarer than `level` for normal values.
    """
    return any(
        held > most and p_value < level
        for most, (held, p_value) in zip(MOST_HELD, held_by_few(profile, subjects), strict=False)
    )


def held_by_few(profile: Matrix, subjects: Codes) -> Iterator[tuple[float, float]]:
    """Give the share of variance of the most extreme subject, then of two, and its P."""
    total = profile.var() * len(profile)
    extremeness = np.bincount(subjects, np.square(profile - np.median(profile)))
    order = np.argsort(-extremeness, kind="stable")
    for count in (1, 2):
        rest = profile[~np.isin(subjects, order[:count])]
        if len(rest) < 3 or total == 0:
            return
        left = min(rest.var() * len(rest) / total, 1)
        tail = betainc((len(rest) - 1) / 2, (len(profile) - len(rest)) / 2, left)
        yield 1 - left, comb(len(order), count) * tail
