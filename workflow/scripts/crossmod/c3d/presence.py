"""In which conditions a module holds together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from crossmod.c3d.residuals import Condition
from crossmod.coexpression.whitening import Rows
from crossmod.expression.outliers import rests_on_few
from crossmod.stats.quadratic_form import squared_length_log_tail

Array = NDArray[np.float64]
Genes = NDArray[np.integer]
Mask = NDArray[np.bool_]

# Both levels are shared among the conditions.
PRESENCE_LEVEL, OUTLIER_LEVEL = 0.01, 0.01
LEAST_SHARE_FOLLOWING = 0.2


def presence_log_p(core: Genes, correlations: Rows, conditions: Sequence[Condition]) -> Array:
    """Test in each condition whether the module's genes are more co-expressed than random ones.

    `correlations` is conditions by genes, with the core's profile. The genes are chosen anew by the
    other conditions, so that the test is fair. The strongest condition takes the core itself, which
    its evidence as an attractor has justified.
    """
    strength = correlations[:, core].mean(axis=1).clip(min=0)
    votes = (strength * [own.freedom for own in conditions]).astype(np.float32)
    scores, strongest = votes @ correlations, np.argmax(votes * strength)
    shape = len(conditions), max(own.whitening.axes.shape[1] for own in conditions)
    means, variances, observed = np.zeros(shape), np.full(shape, 1e-12), np.zeros(len(conditions))
    for at, own in enumerate(conditions):
        elsewhere = scores - votes[at] * correlations[at]
        genes = core if at == strongest else np.argpartition(elsewhere, -len(core))[-len(core) :]
        count = max(own.varies[genes].sum(), 1)
        observed[at] = np.square(own.whitened(genes).sum(axis=0, dtype=float)).sum() / count
        # A sum of random genes is close to normal, with the mean and covariance of all genes.
        mean, variance = own.moments
        means[at, : len(mean)], variances[at, : len(mean)] = np.sqrt(count) * mean, variance
    return squared_length_log_tail(observed, variances, means)


def share_following(core: Genes, correlations: Rows, conditions: Sequence[Condition]) -> Array:
    """Estimate, for each condition, the share of the core that follows its profile there.

    If a share s of the genes has correlation r and the rest none, the mean is s r, and the mean
    square is s r^2 above that of noise.
    """
    inside = correlations[:, core].astype(float)
    noise = np.array([1 / own.freedom for own in conditions])
    squared_mean = np.square(inside.mean(axis=1).clip(min=0))
    return squared_mean / (squared_mean + np.maximum(inside.var(axis=1) - noise, 1e-9))


def present_in(
    core: Genes, log_p: Array, following: Array, conditions: Sequence[Condition]
) -> Mask:
    passed = (log_p <= np.log(PRESENCE_LEVEL / len(log_p))) & (following >= LEAST_SHARE_FOLLOWING)
    level = OUTLIER_LEVEL / len(conditions)
    return np.array(
        [
            passes and not rests_on_few(own.unclipped_profile(core), own.subjects, level=level)
            for passes, own in zip(passed, conditions, strict=True)
        ]
    )
