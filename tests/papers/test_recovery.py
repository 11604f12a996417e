import numpy as np
import pandas as pd
import pytest

from crossmod.papers.recovery import match_target, module_parts, score_calls, summarise_recovery
from crossmod.papers.simulate_eigenvectors import correlate_vectors, summarise_correlations

TARGET = np.arange(1000) < 100


def sets(*spans):
    return np.array([np.isin(np.arange(1000), span) for span in spans], bool).reshape(-1, 1000)


def test_the_best_f1_wins_over_the_largest_overlap():
    called = sets(range(400), range(20, 109), range(30), range(500, 600))
    assert match_target(called, TARGET) == pytest.approx((0.8, 9 / 900, 160 / 189))


@pytest.mark.parametrize("spans", [[], [range(1000)], [range(0, 1000, 2)], [range(200, 300)], [[]]])
def test_sets_unrelated_to_the_target_score_nothing(spans):
    assert match_target(sets(*spans), TARGET) == (0, 0, 0)


def test_a_small_true_set_wins_over_a_chance_overlap_of_higher_f1():
    assert match_target(sets(range(1000), range(5)), TARGET).tpr == 0.05


def test_an_intersection_holds_the_genes_of_all_the_modules_conditions():
    modules = pd.DataFrame(
        [(1, "d", "x,y"), (1, "a", "x"), (1, "b", "y"), (2, "a", "z"), (2, "c", "z")],
        columns=["module", "gene", "conditions"],
    )
    parts = module_parts(modules, pd.Index(list("abcd")))
    assert parts["union"].tolist() == [[1, 1, 0, 1], [1, 0, 1, 0]]
    assert parts["intersection"].tolist() == [[0, 0, 0, 1], [1, 0, 1, 0]]
    assert module_parts(modules[:0], pd.Index(list("abcd")))["union"].shape == (0, 4)


def test_the_relative_sd_is_undefined_where_nothing_was_found():
    runs = pd.DataFrame({"density": [0.5] * 3 + [0.1] * 3, "tpr": [0.4, 0.5, 0.6, 0, 0, 0]})
    runs = runs.assign(samples=30, target="t", method="m", setting="s", replicate=[1, 2, 3] * 2)
    summary = summarise_recovery(runs.assign(fpr=0.0, f1=0.0, stray=0.0))
    assert summary["replicates"].tolist() == [3, 3]
    assert summary["relative_sd"].tolist() == pytest.approx([np.nan, 20], nan_ok=True)


def test_vectors_are_correlated_with_clusters_whatever_their_sign():
    clusters = pd.DataFrame({"a": [True, True, False, False], "b": [True, False, True, False]})
    table = correlate_vectors(np.array([[-3.0, 1], [-3, 0], [1, 1], [1, 0]]), clusters)
    summary = summarise_correlations(table.assign(error_variance=0.2))
    assert summary["cluster"].tolist() == ["a", "b", "a", "b"]
    assert summary["median"].tolist() == pytest.approx([1, 0, 0, 1])


def test_a_run_is_scored_against_its_own_target_and_strays_against_all():
    genes = np.arange(200)
    planted = {"first": genes < 50, "second": genes >= 150}
    called = np.array([genes < 40, genes >= 140])
    runs = score_calls([("30;0.5;1;first;C3D paper;MER 5%;nan", called)], planted)
    assert runs[["samples", "density", "tpr", "fpr", "stray"]].iloc[0].tolist() == [
        30,
        0.5,
        0.8,
        0,
        0.1,
    ]
