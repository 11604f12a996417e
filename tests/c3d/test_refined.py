import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

from crossmod import InputError, cluster_conditions
from crossmod.c3d.residuals import Condition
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
    with pytest.raises(InputError, match="needs 6"):
        cluster_conditions({name: matrix.iloc[:, :5] for name, matrix in DATA.expression.items()})


def condition_of(values, **covariates):
    design = pd.DataFrame({"subject": range(values.shape[1]), **covariates})
    return Condition("x", values, design, list(covariates), np.empty(values.shape, np.float32))


def test_scores_give_the_partial_correlations():
    rng = np.random.default_rng(0)
    values, age = rng.random((50, 12)), rng.random(12)
    condition = condition_of(values, age=age)
    left = [row - np.polyval(np.polyfit(age, row, 1), age) for row in values]
    found = condition.rows @ condition.rows.T / condition.freedom
    assert found == pytest.approx(np.corrcoef(left), abs=1e-5)


def test_a_gene_is_scored_against_the_profile_of_the_others():
    rng = np.random.default_rng(0)
    condition, weights = condition_of(rng.random((40, 8))), np.r_[rng.random(9), [0] * 31]
    rows = condition.whitened(np.arange(40))
    others = [np.delete(weights, gene) @ np.delete(rows, gene, axis=0) for gene in range(40)]
    expected = [row @ own / np.linalg.norm(own) for row, own in zip(rows, others, strict=True)]
    _, correlations = condition.follow(sparse.csr_array(weights[None]))
    assert correlations[0] == pytest.approx(expected, abs=1e-5)
