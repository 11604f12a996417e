from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from crossmod.errors import InputError
from crossmod.orthoclust.coappearance import coappearance_table
from crossmod.orthoclust.consensus import consensus
from crossmod.orthoclust.graph import one_network
from crossmod.orthoclust.runs import Runs
from crossmod.orthoclust.settings import Settings
from crossmod.orthoclust.tables import summarise

PAPER = {"threshold": 0.95, "min_size": 16}


def noisy_runs(seed, runs, genes=200, modules=6):
    """Planted labels from which genes stray, each at its own rate."""
    rng = np.random.default_rng(seed)
    strays = rng.random((runs, genes)) < rng.choice([0, 0.02, 0.06, 0.2, 0.6], genes)
    elsewhere = rng.integers(modules + 2, size=(runs, genes))
    return np.where(strays, elsewhere, rng.integers(modules, size=genes))


def times_together(labels):
    return (labels[:, :, None] == labels[:, None, :]).sum(axis=0)


@given(
    st.integers(0, 10**6),
    st.sampled_from([1, 2, 8, 20, 32, 50, 64, 65, 150]),
    st.sampled_from(["0.3", "0.58", "0.8", "0.9", "0.95"]),
    st.integers(2, 20),
)
def test_consensus_equals_the_dense_definition(seed, runs, threshold, min_size):
    labels = noisy_runs(seed, runs)
    together = times_together(labels)
    count, component = connected_components(together > int(Fraction(threshold) * runs))
    groups = [np.flatnonzero(component == number) for number in range(count)]
    groups = sorted((g for g in groups if len(g) >= min_size), key=lambda g: (-len(g), g[0]))
    modules, confidence = np.zeros(200, int), np.zeros(200)
    for number, group in enumerate(groups, 1):
        modules[group] = number
        confidence[group] = (together[np.ix_(group, group)].sum(1) / runs - 1) / (len(group) - 1)

    found = consensus(labels, threshold=float(threshold), min_size=min_size)
    np.testing.assert_array_equal(found[0], modules)
    np.testing.assert_allclose(found[1], confidence)


@pytest.mark.parametrize(
    ("runs", "threshold", "expected"),
    [(20, 0.95, [1, 1, 2]), (21, 0.95, [1, 1, 1]), (21, 1, [1, 1, 2])],
)
def test_the_threshold_must_be_exceeded_unless_all_runs_agree(runs, threshold, expected):
    labels = np.zeros((runs, 3), int)
    labels[0, 2] = 1
    assert consensus(labels, threshold=threshold, min_size=1)[0].tolist() == expected


def test_labels_that_differ_only_beyond_two_bytes_stay_apart():
    genes = np.arange(2**16 + 1)
    labels = [genes, genes, genes % 2**16]  # the first and last genes meet in one run of three
    assert consensus(labels, threshold=0.5, min_size=2)[0].max() == 0
    assert np.flatnonzero(consensus(labels, threshold=0.3, min_size=2)[0]).tolist() == [0, 2**16]


def test_the_values_of_labels_mean_nothing():
    labels = noisy_runs(0, 32)
    np.testing.assert_array_equal(
        consensus(labels, **PAPER), consensus((labels - 3) * 2**40, **PAPER)
    )


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ([0, 1], {}, "runs by genes"),
        ([[0.5]], {}, "whole numbers"),
    ],
)
def test_consensus_refuses_bad_input(labels, options, message):
    with pytest.raises(InputError, match=message):
        consensus(labels, **PAPER | options)


def summarise_counts(counts, names):
    """Summarise two equal runs whose modules have these numbers of genes in each species."""
    module, species = np.indices(np.shape(counts)).reshape(2, -1).repeat(np.ravel(counts), axis=1)
    genes = pd.DataFrame({"species": np.array(names)[species], "gene": range(len(species))})
    labels = np.array([module, module], np.int32)
    graph = one_network(len(genes), np.empty((0, 2), np.int32), np.empty(0))._replace(
        species=species.astype(np.int32)
    )
    runs = Runs(labels, np.array([-2.0, -1.0]), np.array([7, 8]), np.ones(2))
    return summarise(genes, graph, runs, labels, Settings.of({"mode": "paper"}))


def test_summary_counts_genes_and_calls_kinds_at_the_boundaries():
    result = summarise_counts([[16, 4], [45, 5], [46, 5], [8, 7]], ["worm", "fly"])
    assert result.summary.loc[:, :"kind"].to_dict("list") == {
        "module": [1, 2, 3],
        "size": [51, 50, 20],
        "worm": [46, 45, 16],
        "fly": [5, 5, 4],
        "kind": ["specific", "conserved", "specific"],
    }
    assert list(result.modules) == ["species", "gene", "module", "confidence"]
    assert (result.modules["module"] == 0).sum() == 15
    assert result.runs.to_numpy().tolist() == [[0, 7, -2, 4], [1, 8, -1, 4]]


def test_a_module_spread_evenly_over_twelve_species_is_conserved():
    assert summarise_counts([[6] * 12], list("abcdefghijkl")).summary["kind"][0] == "conserved"


def test_no_module_gives_an_empty_summary():
    summary = summarise_counts([[3, 3]], ["a", "b"]).summary
    assert summary.empty
    assert list(summary) == ["module", "size", "a", "b", "kind", "shared_by", "p_value", "q_value"]


@pytest.mark.parametrize(("bins", "rows"), [(1, 3), (20, 21), (1000, 200)])
def test_coappearance_is_the_block_mean_of_the_dense_matrix(bins, rows):
    labels = noisy_runs(0, 12)
    species = ["worm"] * 120 + ["fly"] * 79 + ["yeast"]
    modules = pd.DataFrame(
        {"species": species, "module": consensus(labels, threshold=0.95, min_size=5)[0]}
    )
    table = coappearance_table(modules, labels, bins=bins)

    rank = modules["module"].replace(0, 999)
    order = sorted(range(200), key=lambda gene: (species.index(species[gene]), rank[gene]))
    blocks = [order[row.first : row.last + 1] for row in table.itertuples()]
    assert len(table) == rows
    assert np.concatenate(blocks).tolist() == order
    for row, block in zip(table.itertuples(), blocks, strict=True):
        assert set(modules["species"][block]) == {row.species}
        assert row.module == modules["module"][block].mode()[0]
    dense = times_together(labels) / 12
    expected = [[dense[np.ix_(a, b)].mean() for b in blocks] for a in blocks]
    np.testing.assert_allclose(table[[str(number) for number in range(rows)]], expected)
