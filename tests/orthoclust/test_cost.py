import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossmod.errors import InputError
from crossmod.orthoclust.coarsening import contract
from crossmod.orthoclust.cost import Cost, cost_terms, species_modularity, total_cost
from crossmod.orthoclust.level import add_degrees, gather_rewards, gene_level, null_penalty
from crossmod.orthoclust.multilayer import build_multilayer
from orthoclust.multilayer_cases import dense_costs, random_graph

COSTS = st.builds(
    Cost,
    kappa=st.sampled_from([0, 0.4, 3, 30]),
    signed=st.booleans(),
    resolution=st.sampled_from([0, 0.5, 1, 2]),
    triplets=st.booleans(),
    weighted_orthologs=st.booleans(),
)
SEEDS = st.integers(0, 1000)


@given(SEEDS, st.integers(2, 5), COSTS)
def test_cost_equals_the_dense_formula(seed, n_species, cost):
    graph = random_graph(seed, n_species, 8)
    labels = np.random.default_rng(seed).choice([-1, 0, 700], len(graph.species))
    assert total_cost(graph, cost, labels) == pytest.approx(dense_costs(graph, cost, labels)[0])


def test_values_worked_by_hand():
    two_edges = pd.DataFrame({"gene_a": ["a", "c"], "gene_b": ["b", "d"]})
    orthologs = pd.DataFrame({"x": ["a"], "y": ["a"], "z": ["a"]})
    _, graph = build_multilayer(dict.fromkeys("xyz", two_edges), [orthologs])
    labels = np.tile([0, 0, 1, 1], 3)
    # Each network has Q = 2 - 2 * 2^2 / 8 = 1. Three pairs and a triplet earn kappa each.
    assert total_cost(graph, Cost(signed=False), labels) == pytest.approx(-(3 + 12))
    assert total_cost(graph, Cost(triplets=False), labels) == pytest.approx(-(1.5 + 9))
    labels[8:] = 0
    for signed in (True, False):
        assert species_modularity(graph, labels, signed=signed) == pytest.approx([0.5, 0.5, 0])


def test_signed_modularity_rewards_negative_edges_between_modules():
    square = pd.DataFrame({"gene_a": [*"acab"], "gene_b": [*"bdcd"], "weight": [1, 1, -1, -1]})
    _, graph = build_multilayer({"x": square, "y": square[:0]}, [], genes={"y": ["a"]})
    labels = np.array([0, 0, 1, 1, 0])
    assert species_modularity(graph, labels, signed=True) == pytest.approx([0.5, 0])
    assert species_modularity(graph, labels, signed=False) == pytest.approx([0, 0])


@pytest.mark.parametrize("n_species", [2, 3, 4])
@given(seed=SEEDS, cost=COSTS, contractions=st.integers(0, 2))
def test_a_move_changes_the_cost_as_predicted_at_every_level(n_species, seed, cost, contractions):
    rng = np.random.default_rng(seed)
    graph = random_graph(seed, n_species, 8)
    level = gene_level(graph, cost_terms(graph, cost), 1.0)
    node_of_gene = np.arange(level.n_nodes)
    for _ in range(contractions):
        pieces = rng.permutation(level.n_nodes).astype(np.uint32) // 2
        level, node_of_gene = contract(level, pieces, int(pieces.max()) + 1), pieces[node_of_gene]
    labels = rng.integers(3, size=level.n_nodes, dtype=np.uint32)

    for node in range(level.n_nodes):
        # The kernels inline these helpers, so compiling them on their own would only cost time.
        totals, rewards = np.zeros((4, n_species, 2)), np.zeros(4)
        for other in set(range(level.n_nodes)) - {node}:
            add_degrees.py_func(level, totals, other, labels[other], 1.0)
        gather_rewards.py_func(level, labels, node, rewards, np.zeros(4, int), np.zeros(5, int))
        gains = rewards - [null_penalty.py_func(level, totals, node, label) for label in range(4)]
        moved = np.tile(labels, (4, 1))
        moved[:, node] = range(4)
        costs = dense_costs(graph, cost, moved[:, node_of_gene])
        assert gains - gains[0] == pytest.approx(costs[0] - costs, abs=1e-4)


@pytest.mark.parametrize("cost", [Cost(kappa=-1), Cost(kappa=np.nan), Cost(resolution=np.inf)])
def test_bad_settings_are_refused(cost):
    with pytest.raises(InputError, match="finite number of 0 or more"):
        total_cost(random_graph(0, 2, 4), cost, np.zeros(8, int))
