from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare
from sklearn.metrics import adjusted_rand_score

from crossmod.errors import InputError
from crossmod.orthoclust.cost import Cost, cost_terms, total_cost
from crossmod.orthoclust.heat_bath import sweep
from crossmod.orthoclust.level import gene_level
from crossmod.orthoclust.multilayer import build_multilayer
from crossmod.orthoclust.random_state import random_state
from crossmod.orthoclust.runs import Optimizer, anneal
from crossmod.papers.data.worm_fly import read_authors_networks
from orthoclust.multilayer_cases import dense_costs, planted_graph, random_graph

each_optimizer = pytest.mark.parametrize(
    "optimizer", [Optimizer(), Optimizer("heat_bath")], ids=lambda optimizer: optimizer.name
)


def all_partitions(n_items):
    rows = [[0]]
    for _ in range(n_items - 1):
        rows = [[*row, label] for row in rows for label in range(max(row) + 2)]
    return np.array(rows)


def assert_boltzmann(counts, costs, temperature):
    weights = np.exp((costs.min() - costs) / temperature)
    expected = counts.sum() * weights / weights.sum()
    # The test needs a few draws in every cell, so rare states share one with the next rarest.
    cells = np.maximum(np.argsort(np.argsort(expected)) - (expected < 5).sum(), 0)
    assert cells.max() > 1
    assert chisquare(np.bincount(cells, counts), np.bincount(cells, expected)).pvalue > 1e-3


@each_optimizer
@pytest.mark.parametrize("cost", [Cost(0), Cost(0.3), Cost(), Cost(1, False, 1.5), Cost(30)])
@pytest.mark.parametrize(("n_species", "n_genes"), [(2, 4), (3, 3), (4, 2)])
def test_finds_the_optimum_of_all_partitions(optimizer, cost, n_species, n_genes):
    graph = random_graph(1, n_species, n_genes)
    optimum = dense_costs(graph, cost, all_partitions(len(graph.species))).min()
    runs = anneal(graph, cost, optimizer._replace(labels=9), seed=0, runs=range(64))
    assert runs.costs == pytest.approx(dense_costs(graph, cost, runs.labels))
    assert runs.costs.min() == pytest.approx(optimum)


def test_heat_bath_visits_states_with_boltzmann_frequencies():
    graph, cost, q, temperature = random_graph(3, 3, 2), Cost(kappa=0.3), 3, 0.8
    assert len(graph.triplets)
    level, state = gene_level(graph, cost_terms(graph, cost), 1.0), random_state(0)
    labels, order = np.zeros(6, np.uint32), np.arange(6, dtype=np.uint32)
    counts = np.zeros([q] * 6)
    for _ in range(40_000):
        sweep(level, labels, order, q, temperature, 5, state)
        counts[tuple(labels)] += 1
    costs = dense_costs(graph, cost, list(product(range(q), repeat=6)))
    assert_boltzmann(counts.ravel(), costs, temperature)


# A high resolution makes the shared bound so loose that updates go on to weigh every label.
@pytest.mark.parametrize(("resolution", "temperature"), [(1, 0.3), (10, 1.0), (100, 1.5)])
def test_one_heat_bath_update_is_exact_over_all_labels(resolution, temperature):
    graph, cost, q = random_graph(0, 2, 60), Cost(kappa=0.5, resolution=resolution), 12
    terms = cost_terms(graph, cost)
    level, state = gene_level(graph, terms, 1.0), random_state(0)
    gene = terms.degrees.prod(axis=1).argmax()  # it has edges of both signs
    labels, order = np.arange(120, dtype=np.uint32) % q, np.array([gene], np.uint32)
    counts = np.zeros(q)
    for _ in range(30_000):
        sweep(level, labels, order, q, temperature, 1, state)
        counts[labels[gene]] += 1
    choices = np.tile(labels, (q, 1))
    choices[:, gene] = range(q)
    assert_boltzmann(counts, dense_costs(graph, cost, choices), temperature)


@pytest.mark.parametrize("n_species", [2, 3, 5])
def test_multilevel_ends_where_no_single_move_helps(n_species):
    graph, cost = random_graph(2, n_species, 20), Cost(kappa=0.5)
    runs = anneal(graph, cost, Optimizer(effort=1), seed=0, runs=[0])
    labels, pairs = runs.labels[0], np.concatenate([graph.edges, graph.orthologs])
    moves = [(a, labels[b]) for a, b in [*pairs, *pairs[:, ::-1]]]
    moves += [(gene, -1) for gene in range(len(labels))]
    moved = np.tile(labels, (len(moves), 1))
    for row, (gene, label) in zip(moved, moves, strict=True):
        row[gene] = label
    assert dense_costs(graph, cost, moved).min() > runs.costs[0] - 1e-5


@pytest.mark.parametrize("kappa", [1, 3, 30])
@pytest.mark.parametrize("n_species", [2, 3, 10])
def test_multilevel_recovers_planted_modules(n_species, kappa):
    graph, truth = planted_graph(n_species)
    runs = anneal(graph, Cost(kappa), Optimizer(), seed=0, runs=[0])
    assert adjusted_rand_score(truth, runs.labels[0]) == 1


@each_optimizer
def test_a_run_depends_only_on_the_seed_and_its_number(optimizer):
    graph = random_graph(0, 3, 100)
    whole = anneal(graph, Cost(), optimizer, seed=7, runs=range(4))
    batch = anneal(graph, Cost(), optimizer, seed=7, runs=[3, 1, 2], threads=2)
    for field in ("labels", "costs", "seeds"):
        np.testing.assert_array_equal(getattr(batch, field), getattr(whole, field)[[3, 1, 2]])
    other_seed = anneal(graph, Cost(), optimizer, seed=8, runs=range(4))
    assert len(np.unique([*whole.labels, *other_seed.labels], axis=0)) == 8


@each_optimizer
@pytest.mark.parametrize("scale", [2.0**-20, 2.0**20])
def test_temperatures_follow_the_scale_of_the_weights(optimizer, scale):
    graph = random_graph(0, 3, 40)
    scaled = graph._replace(edge_weights=scale * graph.edge_weights)
    plain = anneal(graph, Cost(3), optimizer, seed=0, runs=[0])
    result = anneal(scaled, Cost(3 * scale), optimizer, seed=0, runs=[0])
    np.testing.assert_array_equal(result.labels, plain.labels)
    assert result.costs == pytest.approx(scale * plain.costs)


@each_optimizer
def test_genes_without_links_stand_alone(optimizer):
    empty = pd.DataFrame(columns=["gene_a", "gene_b"])
    genes = dict.fromkeys("xy", np.arange(300).astype(str))
    _, graph = build_multilayer(dict.fromkeys("xy", empty), [], genes=genes)
    runs = anneal(graph, Cost(), optimizer, seed=0, runs=[0])
    assert len(set(runs.labels[0])) == 600
    assert runs.costs[0] == 0


@pytest.mark.parametrize(
    ("cost", "optimizer", "seed", "message"),
    [
        (Cost(), Optimizer("leiden"), 0, "multilevel or heat_bath"),
        (Cost(), Optimizer(effort=0), 0, "effort must be"),
        (Cost(), Optimizer("heat_bath", labels=1), 0, "labels must be"),
        (Cost(), Optimizer(), -1, "seed must be"),
        (Cost(kappa=1e12), Optimizer(), 0, "rescale the weights"),
    ],
)
def test_bad_settings_are_refused(cost, optimizer, seed, message):
    with pytest.raises(InputError, match=message):
        anneal(random_graph(0, 2, 4), cost, optimizer, seed=seed, runs=[0])


def test_cost_on_the_authors_networks(mirrored):
    networks, orthologs = read_authors_networks(mirrored("worm_fly_networks"))
    _, graph = build_multilayer(networks, [orthologs])
    runs = anneal(graph, Cost(), Optimizer(), seed=0, runs=range(4))
    assert np.mean([total_cost(graph, Cost(), labels) for labels in runs.labels]) < -58_400
