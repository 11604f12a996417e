"""Each statistic of the robustness analyses against a dense computation from its definition."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

from crossmod.analyses.optimizers import score_runs, summarise_runs
from crossmod.analyses.ortholog_weights import many_to_many_groups, resolve_groups
from crossmod.analyses.signs import score_signs
from crossmod.analyses.sizes import (
    fit_power_law,
    module_counts,
    size_distribution,
    species_overview,
)
from crossmod.errors import InputError
from crossmod.sets.agreement import compare_trials, overlap
from crossmod.sets.similarity import gene_vectors
from orthoclust.multilayer_cases import random_graph


def together(modules):
    return np.triu((modules[:, None] == modules) & (modules > 0), 1)


def dense_overlap(a, b):
    return (together(a) & together(b)).sum() / (together(a) | together(b)).sum()


def dense_go_modularity(vectors, modules):
    similarity = (vectors @ vectors.T).toarray() * (1 - np.eye(len(modules)))
    degrees = similarity.sum(axis=0)
    same = together(modules) | together(modules).T | np.eye(len(modules), dtype=bool)
    return (similarity - np.outer(degrees, degrees) / degrees.sum())[same].sum() / degrees.sum()


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def annotated(rng):
    return sparse.csr_array(rng.random((60, 12)) < 0.2)


@pytest.fixture
def vectors(annotated):
    return gene_vectors(annotated)


@pytest.mark.parametrize("labels", [(2, 2), (3, 9), (12, 4)])
def test_overlap_counts_the_pairs_of_genes(rng, labels):
    a, b = rng.integers(0, labels, (80, 2)).T
    assert overlap(a, b) == pytest.approx(dense_overlap(a, b))


def test_overlap_is_undefined_without_modules():
    assert np.isnan(overlap(np.zeros(5, int), np.zeros(5, int)))
    assert overlap(np.zeros(5, int), np.ones(5, int)) == 0


def test_trials_are_disjoint_and_meet_the_right_reference(rng):
    pool = rng.integers(0, 3, (14, 50))

    def agree(runs):
        return runs.sum(axis=0) // len(runs)

    table = compare_trials(pool, [3], agree).set_index("comparison")
    trials = [agree(pool[first : first + 3]) for first in (0, 3, 7, 10)]
    low, high = agree(pool[:7]), agree(pool[7:])
    expected = {
        "between trials": combinations(trials, 2),
        "nested reference": zip(trials, [low, low, high, high], strict=True),
        "independent reference": zip(trials, [high, high, low, low], strict=True),
    }
    for name, pairs in expected.items():
        values = [dense_overlap(a, b) for a, b in pairs]
        row = [3, 7, 4, len(values), np.mean(values), np.std(values, ddof=1)]
        assert list(table.loc[name]) == pytest.approx(row)
    with pytest.raises(InputError, match="need 16 runs"):
        compare_trials(pool, [8], agree)


def test_the_power_law_maximises_the_summed_likelihood(rng):
    sizes = stats.zipf.rvs(2.5, size=20_000, random_state=rng)
    sizes = sizes[sizes >= 4]
    support = np.arange(4.0, 200_000)
    grid = np.arange(2.2, 2.8, 0.005)
    likelihood = [-a * np.log(sizes).mean() - np.log((support**-a).sum()) for a in grid]
    fit = fit_power_law(sizes, 4)
    assert -fit.exponent == pytest.approx(grid[np.argmax(likelihood)], abs=0.005)
    assert abs(fit.exponent + 2.5) < 3 * fit.standard_error

    chances = support**fit.exponent / (support**fit.exponent).sum()
    variance = np.cov(np.log(support), aweights=chances, ddof=0)
    assert fit.standard_error == pytest.approx((len(sizes) * variance) ** -0.5, rel=1e-3)
    table = size_distribution(sizes, 4, fit.exponent)
    assert list(table["at_least"]) == [(sizes >= size).sum() for size in table["size"]]
    tails = [len(sizes) * chances[support >= size].sum() for size in table["size"]]
    assert list(table["fitted"]) == pytest.approx(tails, abs=1e-3)


@pytest.mark.parametrize("sizes", [[], [20, 300, 45], [16] * 30])
def test_few_or_minimal_modules_get_no_fit(sizes):
    fit = fit_power_law(np.array(sizes, int), 16)
    assert np.isnan(fit).all()
    table = size_distribution(np.array(sizes, int), 16, fit.exponent)
    assert table["modules"].sum() == len(sizes)
    assert table["fitted"].isna().all()


def test_the_overviews_count_what_the_adjacency_matrix_holds(rng):
    graph = random_graph(0, 2, 30)
    modules = pd.DataFrame(
        {"species": graph.species, "gene": "g", "module": rng.integers(0, 3, 60)}
    )
    linked = np.zeros((60, 60))
    linked[tuple(graph.edges.T)] = linked[tuple(graph.edges.T[::-1])] = 1
    for species, *counts in species_overview(modules, graph.edges, graph.orthologs).to_numpy():
        own = graph.species == species
        coupled = len(set(graph.orthologs.ravel()) & set(np.flatnonzero(own)))
        covered = np.mean(modules["module"][own] > 0)
        assert counts == pytest.approx(
            [30, linked[own].sum() / 2, linked[own].sum() / 30, coupled, covered]
        )

    summary = pd.DataFrame({"size": [25, 12, 8], "kind": ["specific", "conserved", "specific"]})
    assert list(module_counts(summary, [1] * 45 + [0] * 15).values()) == [3, 0.75, 25, 1, 2]


def test_edges_inside_modules_are_counted_by_sign(rng, annotated, vectors):
    graph, modules = random_graph(1, 2, 30), rng.integers(0, 3, 60)
    weights = np.zeros((60, 60))
    weights[tuple(np.sort(graph.edges).T)] = graph.edge_weights
    scores = score_signs(modules, graph.edges, graph.edge_weights, annotated)
    for sign, edges in {"positive": weights > 0, "negative": weights < 0}.items():
        assert scores[f"{sign}_inside"] == (edges & together(modules)).sum()
        assert scores[f"{sign}_share"] == pytest.approx(together(modules)[edges].mean())
    assert scores["go_modularity"] == pytest.approx(dense_go_modularity(vectors, modules))
    plain = score_signs(modules, graph.edges, abs(graph.edge_weights), None)
    assert np.isnan([plain["negative_share"], plain["go_modularity"]]).all()


def test_optimizers_are_summarised_over_their_own_runs(rng, vectors):
    runs = {
        name: {
            "labels": rng.integers(0, 4, (count, 60)),
            "costs": -rng.random(count),
            "seconds": rng.random(count),
        }
        for name, count in {"quick": 5, "slow": 2}.items()
    }
    summary = summarise_runs(score_runs(runs, vectors)).set_index("optimizer")
    for name, own in runs.items():
        go, costs = [dense_go_modularity(vectors, run + 1) for run in own["labels"]], own["costs"]
        expected = [len(go), costs.mean(), costs.std(ddof=1), costs.min(), own["seconds"].mean()]
        assert list(summary.loc[name]) == pytest.approx(
            [*expected, np.mean(go), np.std(go, ddof=1)]
        )


def test_ortholog_groups_are_the_closure_of_the_pairs(rng):
    species = np.repeat([0, 1], 100)
    orthologs = np.unique(rng.integers(0, 100, (95, 2)), axis=0) + np.array([0, 100])
    step = np.eye(200)
    step[tuple(orthologs.T)] = 1
    reached = np.unique(np.linalg.matrix_power(step + step.T, 200) > 0, axis=0)
    members = [own for own in reached if own[:100].sum() > 1 and own[100:].sum() > 1]
    runs = rng.choice(3, (6, 200), p=[0.9, 0.05, 0.05])

    table = resolve_groups(many_to_many_groups(species, orthologs), {"weighted": runs})
    classes = {"all": members, "4-5": [own for own in members if own.sum() <= 5]}
    for name, groups in classes.items():
        counts = np.array([[len(set(run[own])) for own in groups] for run in runs])
        row = table.set_index("group_size").loc[name, ["groups", "split", "modules", "split_sd"]]
        split = (counts > 1).mean(axis=1)
        assert list(row) == pytest.approx(
            [len(groups), split.mean(), counts.mean(), split.std(ddof=1)]
        )
    assert table["groups"].sum() == 2 * len(members)


def test_one_to_many_orthologs_make_no_group():
    groups = many_to_many_groups(np.array([0, 1, 1, 1]), np.array([[0, 1], [0, 2], [0, 3]]))
    assert resolve_groups(groups, {"weighted": np.zeros((2, 4), int)}).empty
