from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

from crossmod import InputError, cluster_conditions
from crossmod.c3d.design import describe_columns
from crossmod.c3d.halves import split_subjects
from crossmod.c3d.held_out import RandomGenes
from crossmod.c3d.membership import eigengene_scores
from crossmod.c3d.residuals import residual_rows
from crossmod.c3d.whitening import Whitened
from crossmod.simulation.conditions import Planted, simulate_conditions
from crossmod.stats.quadratic_form import squared_length_log_tail

SAMPLES = {"a": 30, "b": 24, "c": 40, "d": 30}
NESTED = Planted(0.6, {"a": range(60), "b": range(120), "c": range(180)})
ALONE = Planted(0.7, {"d": range(1000, 1100)})
DATA = simulate_conditions(SAMPLES, [NESTED, ALONE], genes=2000, seed=5)


def memberships(modules, module):
    own = modules[modules["module"] == module]
    return {(row.gene, name) for row in own.itertuples() for name in row.conditions.split(",")}


def sheet_of(expression, **columns):
    samples = [sample for matrix in expression.values() for sample in matrix]
    return pd.DataFrame({"sample": samples, **columns})


@pytest.fixture(scope="module")
def found():
    return cluster_conditions(DATA.expression, threads=1)


def test_each_gene_gets_its_own_conditions_and_one_condition_is_enough(found):
    assert found.summary["conditions"].tolist() == ["a,b,c", "d"]
    for module, planted in DATA.truth.groupby("module"):
        truth = set(zip(planted["gene"], planted["condition"], strict=True))
        called = memberships(found.modules, module)
        assert len(truth & called) / len(truth | called) > 0.9


def test_threads_order_units_and_rounding_change_nothing(found):
    pd.testing.assert_frame_equal(
        cluster_conditions(DATA.expression, threads=2).modules, found.modules
    )
    reworked = {
        name: (3 * matrix + 7).round(4).astype("float32").iloc[::-1, ::-1]
        for name, matrix in DATA.expression.items()
    }
    again = cluster_conditions(reworked).modules
    assert all(memberships(again, m) == memberships(found.modules, m) for m in (1, 2))


def test_noise_seldom_gives_a_module():
    samples = {"a": 20, "b": 7, "c": 35}
    noise = (simulate_conditions(samples, [], genes=500, seed=seed) for seed in range(60))
    assert sum(len(cluster_conditions(x.expression, threads=1).summary) > 0 for x in noise) <= 5


def test_subjects_own_quirks_are_no_module():
    """Each gene's subject effect recurs in all tissues, so chance correlations recur as well."""
    hits = 0
    for seed in range(10):
        rng = np.random.default_rng(seed)
        quirks, expression, subjects = rng.standard_normal((1500, 16)), {}, []
        for name in "abcd":
            order = rng.permutation(16)
            values = quirks[:, order] + 0.3 * rng.standard_normal((1500, 16))
            expression[name] = pd.DataFrame(values).add_prefix(name)
            subjects += [f"rat{number}" for number in order]
        samples = sheet_of(expression, subject=subjects)
        hits += len(cluster_conditions(expression, samples=samples, threads=1).summary) > 0
    assert hits <= 2


@pytest.mark.parametrize("mode", ["refined", "paper"])
def test_a_batch_effect_is_regressed_out_by_default(mode):
    data = simulate_conditions(SAMPLES, [NESTED], genes=2000, seed=6).expression
    batches = [np.arange(count) % 3 for count in SAMPLES.values()]
    for matrix, batch in zip(data.values(), batches, strict=True):
        matrix.iloc[1500:1650] += 3 * (batch == 1)
    samples = sheet_of(data, Batch=np.concatenate(batches))

    def batch_genes(**options):
        modules = cluster_conditions(data, mode=mode, samples=samples, **options).modules
        return modules["gene"].between("gene01501", "gene01650").sum()

    assert batch_genes() < 5
    assert batch_genes(covariates=[]) > 140


def test_a_subject_stays_in_one_half_and_conditions_split_evenly():
    expression = {name: pd.DataFrame(columns=[f"{name}{n}" for n in range(12)]) for name in "ab"}
    sheet = sheet_of(expression, subject=[*range(12), *range(6, 18)])
    samples = describe_columns(expression, sheet)
    side = pd.Series(split_subjects(samples, [], np.random.default_rng(0)))
    assert (side.groupby(samples["subject"]).nunique() == 1).all()
    assert side.groupby(samples["condition"]).sum().tolist() == [6, 6]


def test_residual_rows_give_the_partial_correlations():
    rng = np.random.default_rng(0)
    values, age = rng.standard_normal((5, 12)), rng.random(12)
    rows = residual_rows(values, pd.DataFrame({"age": age}), "x")
    left = [row - np.polyval(np.polyfit(age, row, 1), age) for row in values]
    assert rows @ rows.T == pytest.approx(np.corrcoef(left), abs=1e-6)


def without_covariates(values):
    return Whitened(residual_rows(values, pd.DataFrame(index=range(values.shape[1])), ""))


def random_genes(values, free):
    with ThreadPoolExecutor(1) as pool:
        return RandomGenes([without_covariates(values)], free, pool)


def test_a_gene_is_scored_against_the_whitened_eigengene_of_the_others():
    rng = np.random.default_rng(0)
    condition, weights = without_covariates(rng.random((20, 8))), np.r_[rng.random(9), [0] * 11]
    rows = np.linalg.svd(condition.rows, full_matrices=False).U
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    others = [np.delete(weights, gene) @ np.delete(rows, gene, axis=0) for gene in range(20)]
    expected = [
        row @ total / np.linalg.norm(total) for row, total in zip(rows, others, strict=True)
    ]
    scores = eigengene_scores(condition, np.arange(9), weights[:9])
    assert np.tanh(scores) == pytest.approx(expected, abs=1e-5)


def test_one_seed_gets_the_p_that_it_gets_among_many():
    rng = np.random.default_rng(0)
    values = rng.standard_normal((500, 15))
    values[:40] += rng.standard_normal(15)
    values[30:60] = 0
    weights = rng.random((3, 500)) * (np.arange(500) < [[20], [50], [90]])
    test = random_genes(values, np.arange(500) < 400)
    together = test.log_p(sparse.csr_array(weights))
    assert together.max() < -5
    assert np.array([test.log_p_of(own) for own in weights]) == pytest.approx(together, rel=1e-4)


def test_random_genes_give_valid_p_values_under_a_global_factor():
    rng = np.random.default_rng(0)
    values = rng.standard_normal((3000, 15)) + rng.random((3000, 1)) * rng.standard_normal(15)
    test = random_genes(values, np.ones(3000, bool))
    p_values = np.exp(test.log_p(sparse.random_array((4000, 3000), density=0.02, rng=rng).tocsr()))
    assert 0.025 < np.mean(p_values <= 0.05) < 0.06
    assert np.mean(p_values <= 0.005) < 0.008


@pytest.mark.parametrize("observed", [30.0, 80.0, 400.0])
def test_the_tail_matches_the_noncentral_chi_square(observed):
    found = squared_length_log_tail(np.array([observed]), np.full(8, 2.0), np.full(8, 0.5))
    assert found[0] == pytest.approx(stats.ncx2.logsf(observed / 2, 8, 1), abs=0.02)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"correlation": "kendall"}, "mode: paper"),
        ({"samples": sheet_of(DATA.expression).iloc[1:]}, "a_1"),
        ({"samples": sheet_of(DATA.expression), "covariates": ["age"]}, "age"),
        ({"samples": sheet_of(DATA.expression, subject="one")}, "several subjects"),
        ({"samples": sheet_of(DATA.expression, sex=[None, *"F" * 123])}, "missing for 1"),
    ],
)
def test_a_design_that_cannot_work_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        cluster_conditions(DATA.expression, **options)


def test_too_few_samples_says_how_many_are_needed():
    with pytest.raises(InputError, match="6 in the condition"):
        cluster_conditions({name: matrix.iloc[:, :5] for name, matrix in DATA.expression.items()})
