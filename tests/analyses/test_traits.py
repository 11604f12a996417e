import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr, ttest_rel

from crossmod.analyses.traits import associate_traits


def associate(values, covariates=(), **columns):
    modules = np.repeat(np.arange(1, len(values) + 1), values.shape[1])
    eigengenes = pd.DataFrame({"module": modules, "group": "liver", "eigengene": values.ravel()})
    return associate_traits(eigengenes, {"liver": pd.DataFrame(columns)}, {"liver": covariates})


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_correlation_is_partial_over_the_samples_with_a_value(rng):
    age, values = rng.normal(size=20), rng.normal(size=(1, 20))
    weight = age + values[0] + rng.normal(size=20)
    weight[:4] = np.nan
    (row,) = associate(values, ["age"], age=age, weight=weight).itertuples()
    precision = np.linalg.inv(np.cov([values[0, 4:], weight[4:], age[4:]]))
    assert (row.trait, row.samples) == ("weight", 16)
    assert row.correlation == pytest.approx(
        -precision[0, 1] / np.sqrt(precision.diagonal()[:2].prod())
    )


def test_two_levels_within_subjects_give_the_paired_test(rng):
    values = rng.normal(size=(1, 16))
    table = associate(values, subject=[*"abcdefgh"] * 2, time=["after"] * 8 + ["before"] * 8)
    assert list(table["trait"]) == ["time = before"]
    assert table["p_value"][0] == pytest.approx(ttest_rel(values[0, :8], values[0, 8:]).pvalue)


def test_repeated_subjects_do_not_pass_for_evidence(rng):
    subject = np.repeat(np.arange(12), 4)
    values = rng.normal(size=(2000, 12))[:, subject] + rng.normal(0, 0.3, (2000, 48))
    age = rng.normal(size=12)[subject]
    assert (pearsonr(values, age, axis=1).pvalue < 0.05).mean() > 0.25
    table = associate(values, subject=subject, age=age)
    assert 0.02 < (table["p_value"] < 0.05).mean() < 0.07
    assert table["q_value"].min() > 0.05


def test_covariates_use_up_degrees_of_freedom(rng):
    batch, dose = np.repeat(np.arange(6), 2), rng.normal(size=12)
    table = associate(rng.normal(size=(4000, 12)), ["batch"], batch=batch, dose=dose)
    assert 0.01 < (table["p_value"] < 0.05).mean() < 0.07


def test_traits_that_cannot_be_tested_are_left_out(rng):
    table = associate(
        rng.normal(size=(1, 12)),
        ["sex"],
        sex=[*"fm"] * 6,
        confounded=[0.0, 1.0] * 6,
        constant=[1.0] * 12,
        unknown=[np.nan] * 12,
        title=[*"abcdefghijkl"],
        outlier=[0] * 11 + [9],
        diet=["a"] * 5 + ["b"] * 4 + ["c"] * 2 + [None],
    )
    assert list(table["trait"]) == ["diet = a", "diet = b"]
    assert list(table["samples"]) == [11, 11]
