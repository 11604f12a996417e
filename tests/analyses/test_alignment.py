from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from crossmod.analyses.isorank import (
    alignment_table,
    draw_isorank,
    metagene_recovery,
    pair_labels,
    subgraph_agreement,
)


def test_agreement_equals_listing_the_pairs():
    subgraphs, modules = np.random.default_rng(0).integers(0, 4, (2, 50))
    pairs = list(combinations(np.flatnonzero(subgraphs), 2))
    agree = np.array([modules[i] == modules[j] != 0 for i, j in pairs])
    within = np.array([subgraphs[i] == subgraphs[j] for i, j in pairs])
    table = subgraph_agreement(subgraphs, modules)
    assert table["pairs"].tolist() == [within.sum(), len(pairs)]
    assert table["share"].tolist() == pytest.approx([agree[within].mean(), agree.mean()])


def test_no_subgraph_has_no_share():
    table = subgraph_agreement(np.zeros(4, int), np.ones(4, int))
    assert table["share"].isna().all()
    assert draw_isorank(table).axes[0].texts[0].get_text() == "There are none"


def test_recovery_leaves_out_other_species_and_averages_runs():
    pairs = np.array([[0, 3], [1, 4], [2, 5], [0, 6]])
    metagenes = {"all": pairs, "not given": pairs[1:]}
    methods = {
        "aligned": pair_labels(np.array([[0, 3], [1, 5]]), np.array([1, 2]), 7),
        "runs": np.array([[1, 1, 1, 1, 1, 1, 1], [1, 2, 0, 3, 2, 0, 1]]),
    }
    table = metagene_recovery(metagenes, np.arange(6), methods)
    assert table["pairs"].tolist() == [3, 3, 2, 2]
    assert table["share"].tolist() == pytest.approx([1 / 3, 2 / 3, 0, 3 / 4])


def test_alignment_is_named_and_best_first():
    modules = pd.DataFrame({"species": list("aabb"), "gene": list("wxyz"), "module": [1, 2, 3, 4]})
    table = alignment_table(modules, np.array([[0, 3], [1, 2]]), np.array([1, 2]), np.array([7, 0]))
    assert table.to_numpy().tolist() == [
        ["a", "x", 2, "b", "y", 3, 2, 0],
        ["a", "w", 1, "b", "z", 4, 1, 7],
    ]
