import numpy as np
import pandas as pd
import pytest

from crossmod.analyses.kappa_scan import mark_peaks, network_scorer, pair_scorer, scan_kappa
from crossmod.sets.metagenes import metagene_groups


def test_pairs_are_counted_in_runs_and_consensus_with_the_independent_ones_apart():
    genes, given = pd.DataFrame({"species": [*"aabb"], "gene": [*"wxyz"]}), np.array([[0, 2]])
    metagenes = metagene_groups([pd.DataFrame({"a": [*"wx"], "b": [*"yz"]})], genes, given)
    scorer = pair_scorer({"given": given} | metagenes)
    runs, modules = np.array([[0, 1, 0, 1], [0, 1, 0, 2]]), np.array([1, 0, 1, 0])
    table = scan_kappa([3], [runs], lambda _: modules, [scorer])
    assert table["mean"].tolist() == [1, 0.75, 0.5]
    assert table["sd"].tolist() == pytest.approx([0, 0.125**0.5, 0.5**0.5])
    assert table["consensus"].tolist() == [1, 0.5, 0]  # two genes of module 0 are not together


def test_each_network_keeps_its_own_modularity_at_each_kappa():
    scorer = network_scorer(["a", "b"], lambda labels: labels[:2])
    runs = np.array([[[1, 2, 1], [3, 6, 1]], [[5, 1, 1], [7, 1, 1]]])
    table = scan_kappa([2, 1], runs, lambda labels: labels[0], [scorer])
    found = table[["kappa", "group", "mean", "consensus"]].to_numpy().tolist()
    assert found == [[1, "a", 6, 5], [1, "b", 1, 1], [2, "a", 2, 1], [2, "b", 4, 2]]


def test_each_kind_of_evidence_has_the_peak_of_its_consensus():
    scan = pd.DataFrame(
        {
            "kappa": [0, 1, 3] * 2,
            "measure": "GO modularity",
            "group": np.repeat(["all evidence", "experimental evidence"], 3),
            "mean": [0, 1, 2, 0, 1, 2],
            "consensus": [0.1, 0.3, 0.2, 0.9, 0.1, 0.1],
        }
    )
    assert mark_peaks(scan).query("peak")["kappa"].tolist() == [0, 1]
