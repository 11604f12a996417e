"""The direct test of whether a module's genes are more co-expressed in some conditions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.c3d.residuals import Condition
from crossmod.compiled import njit

Array = NDArray[np.float64]
Codes = NDArray[np.intp]

MOST_DRAWS, DRAWS_AT_ONCE = 10_000, 500
# A module leaves once this many draws have matched it (Besag and Clifford 1991, Biometrika 78:301).
ENOUGH_MATCHES = 50


def difference_p_values(
    modules: Sequence[NDArray[np.integer]],
    conditions: Sequence[Condition],
    subjects: pd.Series,
    seed: int,
    signs: Sequence[Array] | None = None,
) -> Array:
    """Permute the labels of the samples, whose `subjects` are given in the conditions' order.

    With r the mean correlation of a module's genes in a condition, the statistic is the variance
    of log(r / (1 - r)) over the conditions. The modules must have been found without the labels.
    `signs` turns over the genes that go against their module.
    """
    labels = np.repeat(np.arange(len(conditions)), [len(own.subjects) for own in conditions])
    # A subject's samples of one condition move together.
    cell, cells = pd.MultiIndex.from_arrays([subjects, labels]).factorize(sort=True)
    sums = np.zeros((len(cells), 4, len(modules)))
    np.add.at(
        sums, cell, np.concatenate([_sample_terms(modules, own, signs) for own in conditions])
    )
    subject_of_cell = pd.factorize(cells.get_level_values(0))[0]
    given = cells.get_level_values(1).to_numpy()

    observed = _unevenness(sums, given[None], len(conditions))[0] * (1 - 1e-9)
    matches, draws = np.zeros(len(modules)), np.zeros(len(modules))
    rng = np.random.default_rng(seed)
    for _ in range(MOST_DRAWS // DRAWS_AT_ONCE):
        live = np.flatnonzero(matches < ENOUGH_MATCHES)
        if not len(live):
            break
        shuffled = shuffle_labels(given, subject_of_cell, DRAWS_AT_ONCE, rng)
        drawn = _unevenness(sums.take(live, axis=2), shuffled, len(conditions))
        matches[live] += (~(drawn < observed[live])).sum(axis=0)
        draws[live] += DRAWS_AT_ONCE
    return (matches + 1) / (draws + 1)


def shuffle_labels(labels: Codes, subjects: Codes, draws: int, rng: np.random.Generator) -> Codes:
    """Give draws by labels. Subjects with equally many labels swap them, and shuffle them."""
    shuffled = np.empty((draws, len(labels)), np.intp)
    order = np.argsort(subjects, kind="stable")
    counts = np.bincount(subjects)[subjects[order]]
    for count in np.unique(counts):
        positions = order[counts == count].reshape(-1, count)
        donors = rng.permuted(np.tile(np.arange(len(positions)), (draws, 1)), axis=1)
        shuffled[:, positions] = rng.permuted(labels[positions][donors], axis=2)
    return shuffled


def _sample_terms(
    modules: Sequence[NDArray[np.integer]], condition: Condition, signs: Sequence[Array] | None
) -> Array:
    """Give samples by (1, the genes' mean, its square, their variance around it) by modules."""
    terms = np.ones((len(condition.subjects), 4, len(modules)))
    for at, genes in enumerate(modules):
        scores = condition.rows[genes].astype(float) * (signs[at][:, None] if signs else 1)
        mean, scatter = scores.mean(axis=0), scores.var(axis=0) + 1e-9
        # Standard scores hide how strong the module was in this condition. In units of the genes'
        # scatter it shows again, so that samples can be exchanged.
        unit = scatter.mean()
        terms[:, 1:, at] = np.column_stack([mean / np.sqrt(unit), mean**2 / unit, scatter / unit])
    return terms


@njit(cache=True, nogil=True, error_model="numpy")
def _unevenness(sums: Array, labellings: Codes, conditions: int) -> Array:
    """Give labellings by modules: the variance of the log odds, weighing conditions by size."""
    modules = sums.shape[2]
    flat = sums.reshape(len(sums), 4 * modules)
    unevenness = np.empty((len(labellings), modules))
    totals = np.empty((conditions, 4 * modules))
    for draw, labels in enumerate(labellings):
        totals[:] = 0
        for cell, label in enumerate(labels):
            for term in range(4 * modules):
                totals[label, term] += flat[cell, term]
        for module in range(modules):
            weight = first = second = 0.0
            for own in totals:
                count, mean, square, scatter = own[module::modules]
                odds = np.log(max(square - mean * mean / count, 1e-12) / scatter)
                weight, first, second = (
                    weight + count,
                    first + count * odds,
                    second + count * odds**2,
                )
            unevenness[draw, module] = second / weight - (first / weight) ** 2
    return unevenness
