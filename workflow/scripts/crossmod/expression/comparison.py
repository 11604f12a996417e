"""Compare the level of expression between conditions, allowing for subjects and covariates."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError
from crossmod.expression.covariates import covariate_basis
from crossmod.expression.sheet import subject_codes
from crossmod.stats.contrasts import robust_contrast

MIN_SUBJECTS = 3


class Design(NamedTuple):
    conditions: pd.Series
    covariates: NDArray[np.float64]  # a basis, without the intercept
    subjects: NDArray[np.intp]
    confounded: list[str]  # the covariates that were left out, as they go with the conditions


def comparison_design(samples: pd.DataFrame, covariates: Sequence[str]) -> Design:
    subjects = subject_codes(samples)
    counts = samples.assign(subject=subjects).groupby("condition")["subject"].nunique()
    if len(counts) < 2:
        raise InputError("needs two or more conditions")
    if counts.min() < MIN_SUBJECTS:
        raise InputError(
            f"needs {MIN_SUBJECTS} subjects in each condition, but {counts.idxmin()!r} has "
            f"{counts.min()}. Check the sample sheet's `subject`, or drop this analysis."
        )

    def rank(*columns: str) -> int:
        return int(covariate_basis(samples[list(columns)]).shape[1])

    kept: list[str] = []
    for name in covariates:
        if rank(*kept, name, "condition") == rank(*kept, name) + len(counts) - 1:
            kept.append(name)
    if rank(*kept, "condition") > len(samples) - 2:
        raise InputError(f"the covariates {kept} use up the samples. List fewer `covariates`.")
    basis = covariate_basis(samples[kept])
    centred = np.linalg.svd(basis - basis.mean(axis=0), full_matrices=False)[0]
    return Design(
        samples["condition"],
        centred[:, :-1],
        subjects,
        [name for name in covariates if name not in kept],
    )


def against_the_rest(
    values: NDArray[np.float64], design: Design
) -> Iterator[tuple[str, NDArray[np.float64], NDArray[np.float64]]]:
    """Give each condition, with each row's difference from the mean of the others, and its P."""
    codes, names = pd.factorize(design.conditions)
    indicators = np.eye(len(names))
    columns = np.column_stack([indicators[codes], design.covariates])
    for name, own in zip(names, indicators, strict=True):
        contrast = np.r_[own - (1 - own) / (len(names) - 1), np.zeros(design.covariates.shape[1])]
        yield name, *robust_contrast(values, columns, contrast, design.subjects)
