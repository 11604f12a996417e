from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from crossmod.analyses.regulators import shared_regulators


def edges_of(bound):
    target, regulator = np.nonzero(bound)
    return pd.DataFrame({"regulator": regulator, "target": target})


def test_means_equal_those_of_the_dense_matrix():
    rng = np.random.default_rng(0)
    bound, labels = (rng.random((60, 9)) < 0.3).astype(int), rng.choice([0, 2, 3, 7], 60)
    table, summary = shared_regulators(pd.Series(labels), edges_of(bound), seed=0)
    i, j = np.triu_indices(60, 1)
    a, b = np.sort([labels[i], labels[j]], axis=0)
    dense = pd.DataFrame({"a": a, "b": b, "shared": (bound @ bound.T)[i, j]}).query("a > 0")
    expected = dense.groupby(["a", "b"])["shared"].agg(["size", "mean"]).reset_index()
    np.testing.assert_allclose(table, expected)
    means = dense.groupby(dense["a"] == dense["b"])["shared"].mean()
    assert summary["fold"] == pytest.approx(means[True] / means[False])


def test_p_value_approaches_that_of_all_permutations():
    bound = np.array([[1, 1, 0], [1, 0, 0], [1, 1, 1], [0, 1, 1], [0, 0, 1], [1, 0, 1]])
    labels, shared = (1, 1, 1, 2, 2, 3), np.triu(bound @ bound.T, 1)
    within = [shared[np.equal.outer(order, order)].sum() for order in permutations(labels)]
    _, summary = shared_regulators(pd.Series(labels), edges_of(bound), seed=0, permutations=5000)
    assert summary["p_value"] == pytest.approx(np.mean(np.array(within) >= within[0]), abs=0.02)


@pytest.mark.parametrize("labels", [[0, 0, 0], [1, 1, 1]])
def test_under_two_modules_leave_the_fold_undefined(labels):
    _, summary = shared_regulators(pd.Series(labels), edges_of(np.ones((3, 2))), seed=0)
    assert np.isnan(summary["fold"])
    assert summary["p_value"] == 1
