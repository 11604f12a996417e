"""False discovery rates against a null distribution that is fitted to the data.

The estimator is that of R's fdrtool (Strimmer 2008, BMC Bioinformatics 9:303).
"""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import brentq, isotonic_regression, minimize_scalar
from scipy.special import betaincc, betaln, erfc, ndtri

Vector = NDArray[np.float64]

SMALLEST_P = float(np.finfo(np.float64).eps)
MOST_EVALUATED = 100_000


class NullFamily(Protocol):
    """Distributions that are symmetric about 0 and have one positive parameter."""

    def tail(self, statistics: ArrayLike, parameter: float) -> Vector:
        """Give the two-sided tail area."""

    def log_likelihood(self, statistics: Vector, parameter: float) -> float:
        """Give the sum of log densities, up to a constant."""

    def rough_fit(self, statistics: Vector) -> float:
        """Give the parameter that matches the interquartile range."""

    def search_range(self, rough: float) -> tuple[float, float]:
        """Give the bounds within which to maximise the likelihood."""


class NormalNull:
    """N(0, sigma^2), with sigma as the parameter."""

    def tail(self, statistics: ArrayLike, parameter: float) -> Vector:
        return erfc(np.abs(statistics) / (parameter * np.sqrt(2)))

    def log_likelihood(self, statistics: Vector, parameter: float) -> float:
        return float(
            -np.square(statistics / parameter).sum() / 2 - statistics.size * np.log(parameter)
        )

    def rough_fit(self, statistics: Vector) -> float:
        lower, upper = np.quantile(statistics, [0.25, 0.75])
        # Mostly equal statistics have no spread to measure.
        floor = 1e-9 * (np.abs(statistics).max() or 1.0)
        return float(max((upper - lower) / (2 * ndtri(0.75)), floor))

    def search_range(self, rough: float) -> tuple[float, float]:
        return rough / 1000, rough * 1000


class CorrelationNull:
    """The density proportional to (1 - r^2)^((kappa - 3) / 2), with kappa as the parameter."""

    LIMITS = 3.0, 1e18

    def tail(self, statistics: ArrayLike, parameter: float) -> Vector:
        return np.asarray(betaincc(0.5, (parameter - 1) / 2, np.square(statistics)))

    def log_likelihood(self, statistics: Vector, parameter: float) -> float:
        kernel = (parameter - 3) / 2 * np.log1p(-np.square(statistics)).sum()
        return float(kernel - statistics.size * betaln(0.5, (parameter - 1) / 2))

    def rough_fit(self, statistics: Vector) -> float:
        lower, upper = np.quantile(statistics, [0.25, 0.75])

        def excess(log_parameter: float) -> float:
            return float(self.tail((upper - lower) / 2, np.exp(log_parameter))) - 0.5

        low, high = np.log(self.LIMITS)
        if excess(low) * excess(high) >= 0:
            return self.LIMITS[excess(high) >= 0]
        return float(np.exp(brentq(excess, low, high)))

    def search_range(self, rough: float) -> tuple[float, float]:
        return max(self.LIMITS[0], rough / 1e6), rough * 1e6


NORMAL = NormalNull()
CORRELATION = CorrelationNull()


class FalseDiscoveryRates(NamedTuple):
    p_values: Vector
    q_values: Vector
    null_share: float
    null_parameter: float


def false_discovery_rates(
    statistics: ArrayLike, *, null: NullFamily = NORMAL
) -> FalseDiscoveryRates:
    """Fit the null to the central statistics and judge all of them against it.

    With eta0 the share of nulls, F the least concave majorant of the P-values' distribution
    function, q = eta0 p / F(p).
    """
    values = np.asarray(statistics, dtype=np.float64)
    parameter, null_share = _fit_centre(values, _central_cutoff(values, null), null)
    p_values = np.maximum(null.tail(values, parameter), SMALLEST_P)
    knots, heights = _concave_distribution(p_values, np.ones(len(values)), null_share)
    q_values = null_share * p_values / np.interp(p_values, knots, heights)
    return FalseDiscoveryRates(p_values, np.minimum(q_values, 1), null_share, parameter)


def discovery_threshold(
    statistics: NDArray[np.floating], level: float, *, null: NullFamily
) -> float:
    """Give the least magnitude with a q-value up to `level`, or infinity if none has one.

    This is for many millions of statistics. The null is fitted to evenly spaced order statistics,
    and F to magnitudes whose ranks grow geometrically, so that the largest all take part.

    Unlike in fdrtool, F is never below the observed share. There, signals too rare to move eta0
    from 1 all get q = 1, however strong they are.
    """
    ordered = np.sort(statistics)
    if ordered[0] == ordered[-1]:
        return np.inf
    step = -(-len(ordered) // MOST_EVALUATED)
    sample = ordered[step // 2 :: step].astype(np.float64)
    parameter, null_share = _fit_centre(sample, _central_cutoff(sample, null), null)

    np.abs(ordered, out=ordered).sort()
    ranks = np.unique(np.geomspace(1, len(ordered), MOST_EVALUATED).round().astype(int))
    magnitudes = ordered[-ranks].astype(np.float64)
    p_values = np.maximum(null.tail(magnitudes, parameter), SMALLEST_P)
    knots, heights = _concave_distribution(p_values, np.diff(ranks, prepend=0), null_share)
    reached = np.maximum(np.interp(p_values, knots, heights), ranks / len(ordered))
    passing = null_share * p_values <= level * reached
    return float(magnitudes[passing].min(initial=np.inf))


def _central_cutoff(values: Vector, null: NullFamily) -> float:
    """Find the magnitude below which few statistics are non-null, judging by a rough fit."""
    rough = null.rough_fit(values)
    magnitudes = np.sort(np.abs(values))
    p_values = null.tail(magnitudes, rough)
    shares = [np.mean(p_values >= level) / (1 - level) for level in np.arange(19) * 0.05]
    null_share = float(np.quantile(np.minimum(shares, 1), 0.1))

    def non_null_share_below(cutoff: float) -> float:
        below = np.searchsorted(magnitudes, cutoff) / magnitudes.size
        expected = null_share * (1 - null.tail(cutoff, rough))
        return max(0.0, float(1 - expected / below)) if below else 0.0

    cutoff = float(np.quantile(magnitudes, min(0.99, null_share)))
    while non_null_share_below(0.9 * cutoff) < non_null_share_below(cutoff):
        cutoff *= 0.9
    return max(cutoff, float(magnitudes[0]))


def _fit_centre(values: Vector, cutoff: float, null: NullFamily) -> tuple[float, float]:
    """Give the null's parameter and share, by the likelihood of the null truncated at `cutoff`."""
    central = values[np.abs(values) <= cutoff]

    def central_mass(parameter: float) -> float:
        return max(1 - float(null.tail(cutoff, parameter)), SMALLEST_P)

    def loss(log_parameter: float) -> float:
        parameter = np.exp(log_parameter)
        return central.size * np.log(central_mass(parameter)) - null.log_likelihood(
            central, parameter
        )

    bounds = np.log(null.search_range(null.rough_fit(central)))
    parameter = float(np.exp(minimize_scalar(loss, bounds=bounds, options={"xatol": 1e-9}).x))
    return parameter, min(1.0, central.size / values.size / central_mass(parameter))


def _concave_distribution(
    p_values: Vector, weights: Vector, null_share: float
) -> tuple[Vector, Vector]:
    """Give the knots and heights of Grenander's estimate, kept consistent with eta0."""
    distinct, positions = np.unique(p_values, return_inverse=True)
    shares = np.bincount(positions, weights).cumsum() / weights.sum()
    inner = distinct < 1
    ceiling = 1 - null_share * (1 - distinct[inner])
    heights = np.clip(shares[inner], null_share * distinct[inner], ceiling)
    heights[-1:] = ceiling[-1:]
    points, heights = np.r_[0, distinct[inner], 1], np.r_[0, heights, 1]
    widths = np.diff(points)
    pooled = isotonic_regression(np.diff(heights) / widths, weights=widths, increasing=False)
    return points[pooled.blocks], heights[pooled.blocks]
