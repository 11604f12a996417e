"""RMA's background correction, with the parameter estimates of R's preprocessCore."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import erfcx

from crossmod.errors import InputError

GRID_POINTS = 16384


def correct_background(levels: NDArray, counts: NDArray) -> NDArray[np.float64]:
    """Give E[signal | intensity] for an array's distinct intensities, sorted, and their counts.

    Intensity is Exp(alpha) signal plus N(mu, sigma^2) noise (Irizarry et al. 2003), so
    E[signal | x] = a + sigma phi(a / sigma) / Phi(a / sigma), with a = x - mu - alpha sigma^2.
    mu is the mode of the intensities below the overall mode, sigma comes from the spread below
    mu, and 1 / alpha is the mode of the excess over mu.
    """
    values = np.repeat(levels, counts)
    mu = _mode(values[values < _mode(values)])
    below = _varied(values[values < mu]) - mu
    sigma = np.sqrt(2 * np.square(below).sum() / (len(below) - 1))
    alpha = 1 / _mode(values[values > mu] - mu)
    a = levels - mu - alpha * sigma**2
    # phi / Phi through erfcx, which stays exact where both underflow.
    return np.asarray(a + sigma * np.sqrt(2 / np.pi) / erfcx(-a / (sigma * np.sqrt(2))))


def _varied(values: NDArray) -> NDArray:
    if len(values) < 2 or values[0] == values[-1]:
        raise InputError("its intensities are too few or too uniform to estimate a background")
    return values


def _mode(values: NDArray) -> float:
    """Find the peak of a binned Epanechnikov density of sorted values, at Silverman's bandwidth.

    The peak is a grid point, so agreement with R depends on these very grids.
    """
    deviation = _varied(values).std(ddof=1)
    ranks = np.array([0.25, 0.75]) * (len(values) - 1)
    below = ranks.astype(int)
    lower, upper = values[below] + (ranks - below) * (values[below + 1] - values[below])
    bandwidth = 0.9 * (min(deviation, (upper - lower) / 1.34) or deviation) * len(values) ** -0.2
    low, high = values[0] - 7 * bandwidth, values[-1] + 7 * bandwidth

    position = (values - low) / ((high - low) / (GRID_POINTS - 1))
    left = position.astype(np.intp)
    passed_right = np.bincount(left, position - left, GRID_POINTS)
    mass = np.bincount(left, minlength=GRID_POINTS) - passed_right + np.roll(passed_right, 1)

    # R samples the kernel at a slightly finer step than the data.
    step = 2 * (high - low) / (2 * GRID_POINTS - 1) / (np.sqrt(5) * bandwidth)
    reach = int(1 / step)
    density = np.convolve(mass, 1 - (step * np.arange(-reach, reach + 1)) ** 2, mode="same")

    candidates = np.linspace(low + 4 * bandwidth, high - 4 * bandwidth, GRID_POINTS)
    heights = np.interp(candidates, np.linspace(low, high, GRID_POINTS), density)
    return float(candidates[heights.argmax()])
