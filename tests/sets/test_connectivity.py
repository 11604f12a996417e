from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from crossmod.analyses.partial_correlations import draw_replication, replicate
from crossmod.sets.connectivity import connectivity

GENES = pd.Series([*"AABCDEF"], ["a1", "a2", "b", "c", "d", "e", "f"])
NETWORK = pd.DataFrame([[*pair] for pair in ["AB", "AC", "BC", "CD", "EF"]]).set_axis(
    ["gene_a", "gene_b"], axis=1
)
MODULES = pd.DataFrame({"module": [1, 1, 1, 1, 2, 2, 3], "gene": ["a2", "a1", *"bc", "a1", *"bz"]})


def test_probes_count_once_and_edges_name_the_modules_own():
    found = connectivity(MODULES, GENES, NETWORK, keep_degrees=True, seed=0)
    assert found.summary[["genes", "edges"]].to_numpy().tolist() == [[3, 3], [2, 1], [0, 0]]
    assert found.summary["p_value"].iloc[2] == 1
    assert found.edges.to_numpy().tolist() == [
        [1, "a2", "b"],
        [1, "a2", "c"],
        [1, "b", "c"],
        [2, "a1", "b"],
    ]


def test_the_null_is_that_of_all_sets_of_the_size():
    null = connectivity(MODULES, GENES, NETWORK, keep_degrees=False, seed=0).null
    counts = [NETWORK.isin(own).all(axis=1).sum() for own in combinations("ABCDEF", 3)]
    expected = np.bincount(counts) / len(counts)
    drawn = null[null["module"] == 1]
    assert (drawn["draws"] / 10_000).tolist() == pytest.approx(expected[drawn["edges"]], abs=0.015)


def test_sets_rich_in_hubs_pass_only_if_degrees_are_ignored():
    rng = np.random.default_rng(0)
    appeal = rng.pareto(1.5, 1500) + 0.3
    appeal /= appeal.sum()
    pairs = np.unique(np.sort(rng.choice(1500, (12_000, 2), p=appeal)), axis=0)
    network = pd.DataFrame(pairs[pairs[:, 0] != pairs[:, 1]], columns=["gene_a", "gene_b"])
    chosen = np.concatenate([rng.choice(1500, 60, replace=False, p=appeal) for _ in range(200)])
    modules = pd.DataFrame({"module": np.arange(200).repeat(60), "gene": chosen})

    def passing(keep_degrees):
        genes = pd.Series(range(1500))
        found = connectivity(modules, genes, network, keep_degrees=keep_degrees, seed=0, draws=199)
        return (found.summary["p_value"] <= 0.05).mean()

    assert passing(keep_degrees=True) <= 0.08
    assert passing(keep_degrees=False) > 0.9


@pytest.fixture(scope="module")
def cohort():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(200, 50))
    values[:20] += 2 * rng.normal(size=(5, 50)).repeat(4, axis=0)
    rows = pd.Index([f"row{at}" for at in range(200)])
    return pd.DataFrame(values, rows), pd.Series(rows, rows.str.replace("row", "g"))[4:]


def test_only_the_module_that_is_planted_in_the_other_data_replicates(cohort):
    modules = pd.DataFrame({"module": np.repeat([1, 2], 20), "gene": [f"g{n}" for n in range(40)]})
    found = replicate(modules, *cohort, seed=0)
    planted, other = found.summary.to_dict("records")
    assert (planted["genes"], planted["edges"], planted["p_value"]) == (16, 24, 1 / 10_001)
    assert other["p_value"] > 0.05
    assert [*found.edges] == ["module", "gene_a", "gene_b", "weight"]
    assert (
        len(
            draw_replication(
                found.summary.assign(dataset="other"), found.null.assign(dataset="other")
            ).axes
        )
        == 2
    )


def test_no_modules_give_empty_tables(cohort):
    assert connectivity(MODULES[:0], GENES, NETWORK, keep_degrees=True, seed=0).summary.empty
    found = replicate(MODULES[:0], *cohort, seed=0)
    assert all(table.empty for table in found)
    assert (
        not draw_replication(
            found.summary.assign(dataset="other"), found.null.assign(dataset="other")
        )
        .axes[0]
        .axison
    )
