from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from crossmod import InputError, cluster_species
from crossmod.orthoclust.cost import Cost, total_cost
from crossmod.orthoclust.settings import Settings
from crossmod.orthoclust.splitting import split_giants
from orthoclust.multilayer_cases import dense_costs, random_graph


@pytest.fixture(scope="module")
def paired_cliques():
    """Cliques of 6 joined in twos by 3 edges: too small beside the whole network to be resolved."""
    edges = [pair for at in range(0, 240, 6) for pair in combinations(range(at, at + 6), 2)]
    edges += [(at + gene, at + gene + 6) for at in range(0, 240, 12) for gene in range(3)]
    network = pd.DataFrame(edges, columns=["gene_a", "gene_b"]).astype(str)
    ids = [str(gene) for gene in range(240)]
    return {"a": network, "b": network}, [pd.DataFrame({"a": ids, "b": ids})]


def test_splitting_resolves_the_cliques_that_one_pass_merges(paired_cliques):
    whole = cluster_species(*paired_cliques, mode="paper", runs=4, min_size=4)
    assert set(whole.summary["size"]) == {24}
    split = cluster_species(*paired_cliques, mode="paper", runs=4, min_size=4, max_size=23)
    cliques = split.modules["gene"].astype(int) // 6
    assert list(split.summary["size"]) == [12] * 40
    assert (split.modules.groupby(cliques)["module"].nunique() == 1).all()
    pd.testing.assert_frame_equal(split.runs, whole.runs)


@pytest.mark.parametrize(("min_size", "max_size", "size"), [(4, 24, 24), (4, 4, 12), (13, 20, 24)])
def test_a_module_within_the_limit_or_without_parts_stays_whole(
    paired_cliques, min_size, max_size, size
):
    result = cluster_species(
        *paired_cliques, mode="paper", runs=4, min_size=min_size, max_size=max_size
    )
    assert list(result.summary["size"]) == [size] * (480 // size)


def test_parts_are_split_in_turn_and_numbered_by_size():
    graph = random_graph(0, 2, 10)

    def halve_and_drop_the_first(giant):
        position = np.arange(len(giant.species))
        parts = np.where(position > len(position) // 2, 2, position > 0)
        return parts, (parts > 0) / len(parts)

    found = np.repeat([1, 2], [16, 4]), np.ones(20)
    modules, confidence = split_giants(found, graph, halve_and_drop_the_first, 7)
    assert list(modules) == [0, 0, *[2] * 4, *[4] * 3, *[1] * 7, *[3] * 4]
    assert list(confidence) == [0, 0, *[1 / 8] * 7, *[1 / 16] * 7, *[1] * 4]


@pytest.mark.parametrize("n_species", [3, 5])
def test_a_subgraph_costs_what_the_graph_without_the_other_links_does(n_species):
    graph, rng = random_graph(2, n_species, 12), np.random.default_rng(0)
    is_kept = (rng.random(len(graph.species)) < 0.8) & (graph.species < 3)
    edges, pairs, triplets = (
        is_kept[links].all(axis=1) for links in (graph.edges, graph.orthologs, graph.triplets)
    )
    masked = graph._replace(
        edge_weights=graph.edge_weights * edges,
        ortholog_weights=graph.ortholog_weights * pairs,
        triplets=graph.triplets[triplets],
    )
    labels, part = rng.integers(0, 2, len(is_kept)), graph.of_genes(np.flatnonzero(is_kept))
    assert total_cost(part, Cost(), labels[is_kept]) == pytest.approx(
        dense_costs(masked, Cost(), labels)[0]
    )
    found = Settings.of({"mode": "paper"}).anneal(part, [0])
    assert found.costs[0] < total_cost(part, Cost(), labels[is_kept])


@pytest.mark.parametrize("max_size", [0, 3, 20.5, "big"])
def test_a_bad_max_size_is_refused(paired_cliques, max_size):
    with pytest.raises(InputError, match="max_size"):
        cluster_species(*paired_cliques, max_size=max_size)
