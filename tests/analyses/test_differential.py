import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

from crossmod.analyses.differential import differential_genes, differential_overlap
from crossmod.errors import InputError
from crossmod.expression.comparison import comparison_design

SAMPLES = pd.DataFrame(
    {
        "sample": range(24),
        "condition": np.repeat(["x", "y"], 12),
        "subject": [f"s{at}" for at in range(24)],
        "sex": [*"fffffffffmmm", *"fffmmmmmmmmm"],
        "batch": np.repeat([1, 2], 12),
    }
)
IDS = [f"p{at}" for at in range(100)]
GENES = pd.Series(["p1", *IDS[1:]], IDS)


@pytest.fixture(scope="module")
def changed():
    values = np.random.default_rng(0).normal(5, 0.1, (100, 24))
    values[:10, :12] += 1
    values[1] += 3
    values[10:20, :12] += 0.3  # significant, but too small
    values[20:30] += 3 * (SAMPLES["sex"] == "f").to_numpy()
    design = comparison_design(SAMPLES, ["sex", "batch"])
    return differential_genes(pd.DataFrame(values, IDS), GENES, design)


def test_finds_each_planted_gene_once_and_no_effect_of_a_covariate(changed):
    called = changed.groupby(["condition", "direction"])["gene"].agg(sorted).to_dict()
    assert called == {("x", "up"): IDS[1:10], ("y", "down"): IDS[1:10]}
    assert changed["log2_fold"].abs().mean() == pytest.approx(1, abs=0.05)


def test_overlap_counts_genes(changed):
    modules = pd.DataFrame({"module": 1, "gene": ["p0", "p1", "p2", "p50"]})
    table = differential_overlap(modules, GENES, changed, SAMPLES["condition"])
    assert table["overlap"].tolist() == [2, 0, 0, 2]
    assert table["share"][0] == 2 / 3
    assert table["p_value"][0] == pytest.approx(hypergeom.sf(1, 99, 9, 3))
    assert differential_overlap(modules[:0], GENES, changed, SAMPLES["condition"]).empty


def test_a_covariate_that_is_the_condition_is_left_out_and_reported():
    assert comparison_design(SAMPLES, ["sex", "batch"]).confounded == ["batch"]


def test_too_few_subjects_are_refused():
    with pytest.raises(InputError, match="3 subjects in each condition"):
        comparison_design(SAMPLES.assign(subject=[*"ab"] * 12), [])
