import numpy as np
import pytest

from crossmod.papers.patterns import TARGETS, simulate_patterns
from crossmod.papers.small_designs import graded_clusters


def mean_correlation(table):
    return np.corrcoef(table)[np.triu_indices(len(table), 1)].mean()


def test_the_targets_have_the_papers_sizes():
    assert [len(target.rows) for target in TARGETS.values()] == [400, 500, 100, 400, 100]


def test_an_intersection_has_the_density_only_where_it_is_planted():
    data = simulate_patterns(samples=500, density=0.3, replicate=1)
    rows = TARGETS["overlapping intersection"].rows
    found = [mean_correlation(table.iloc[rows]) for table in data.values()]
    assert found == pytest.approx([0, 0.3, 0.3, 0, 0, 0, 0.3], abs=0.05)


def test_a_replicate_repeats_and_differs_from_the_next():
    first, again, second = (
        simulate_patterns(samples=10, density=0.5, replicate=number)["c1"] for number in (1, 1, 2)
    )
    assert first.equals(again)
    assert not first.equals(second)


def test_graded_clusters_are_in_as_many_conditions_as_their_names_say():
    data, clusters = graded_clusters(error_variance=0.2, replicate=0)
    held = [
        sum(mean_correlation(table[clusters[name]]) > 0.5 for table in data.values())
        for name in clusters
    ]
    assert held == [3, 2, 1]
