"""Split the subjects in two, so that one half can test what the other half found."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

SPLITS_TRIED = 200


def split_subjects(
    samples: pd.DataFrame, covariates: Sequence[str], rng: np.random.Generator
) -> NDArray[np.bool_]:
    """Mark the samples of one half, by the most even of many random splits of the subjects.

    The split looks at the design alone, never at expression.
    """
    subjects, names = pd.factorize(samples["subject"], sort=True)
    conditions = pd.get_dummies(samples["condition"]).to_numpy(dtype=float)
    strata = [3 * conditions]
    for name in covariates:
        if samples[name].nunique() <= len(names) / 2:
            strata.append(pd.get_dummies(samples[name]).to_numpy(dtype=float))
    sides = rng.permuted(np.tile(np.arange(len(names)) % 2, (SPLITS_TRIED, 1)), axis=1)[:, subjects]
    imbalance = np.square((2 * sides - 1) @ np.hstack(strata)).sum(axis=1)
    return np.asarray(sides[imbalance.argmin()], dtype=bool)
