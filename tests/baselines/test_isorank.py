import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.sparse.linalg import gmres

from crossmod.baselines.isorank import ALPHA, isorank
from crossmod.baselines.network_alignment import (
    adjacency,
    align_species,
    conserved_subgraphs,
    greedy_match,
)
from crossmod.errors import InputError


def network(rng, genes, density=0.1):
    upper = np.triu(rng.random((genes, genes)) * (rng.random((genes, genes)) < density), 1)
    upper[0] = 0  # a gene without edges
    return upper + upper.T


def walk(dense):
    return dense / np.where(dense.any(axis=0), dense.sum(axis=0), 1)


@pytest.mark.parametrize("shape", [(70, 9), (9, 70), (66, 65)])
def test_scores_solve_the_linear_system(shape):
    rng = np.random.default_rng(0)
    first, second = (network(rng, genes, 0.3) for genes in shape)
    prior = rng.random(shape) * (rng.random(shape) < 0.05)
    step = ALPHA * sparse.kron(sparse.csr_array(walk(first)), walk(second), "csr")
    source = (1 - ALPHA) * prior.ravel() / prior.sum()
    exact, _ = gmres(sparse.eye_array(prior.size) - step, source, rtol=1e-12)
    networks = sparse.csr_array(first), sparse.csr_array(second)
    scores = isorank(*networks, sparse.coo_array(prior))
    assert scores.dtype == np.float32
    assert np.abs(scores.ravel() - exact).sum() < 2e-6


@pytest.mark.parametrize("levels", [2, 4, 1000])
@pytest.mark.parametrize("shape", [(1, 1), (12, 30), (30, 12), (20, 20)])
def test_match_equals_going_down_the_sorted_scores(shape, levels):
    for seed in range(10):
        scores = np.random.default_rng(seed).integers(-1, levels, shape).astype(np.float32)
        expected = {}
        for row, column in sorted(np.ndindex(shape), key=lambda pair: -scores[pair]):
            if scores[row, column] > 0 and row not in expected and column not in expected.values():
                expected[row] = column
        match = greedy_match(scores)
        assert dict(zip(*match.coords, strict=True)) == expected
        assert np.array_equal(match.data, scores[match.coords])


def test_subgraphs_are_the_closure_of_edges_in_both_networks():
    rng = np.random.default_rng(1)
    first, second = network(rng, 40, 0.2), network(rng, 50, 0.2)
    match = greedy_match(rng.random((40, 50), np.float32))
    shared = first[np.ix_(match.row, match.row)] * second[np.ix_(match.col, match.col)] > 0
    reachable = np.linalg.matrix_power(shared | np.eye(40, dtype=bool), 40) & shared.any(axis=0)
    found = conserved_subgraphs(sparse.csr_array(first), sparse.csr_array(second), match)
    assert np.array_equal((found[:, None] == found) & (found > 0), reachable)
    sizes = np.bincount(found)[1:]
    assert len(sizes) > 1
    assert (np.diff(sizes) <= 0).all()


def test_adjacency_is_one_species_without_signs():
    edges, weights = np.array([[0, 1], [2, 4], [3, 4]]), np.array([1, -0.5, 2])
    found = adjacency(edges, weights, np.arange(2, 5), 5)
    assert found.toarray().tolist() == [[0, 0, 0.5], [0, 0, 2], [0.5, 2, 0]]


def test_networks_tell_apart_genes_that_are_equally_similar():
    # Two paths of three genes, after another species. Only the path places b1 on c2.
    genes = pd.DataFrame({"species": [*"abbbccc"], "gene": [*"0012012"]})
    edges = np.array([[1, 2], [2, 3], [4, 6], [6, 5]])
    pairs = pd.MultiIndex.from_tuples([("0", "0"), ("1", "1"), ("2", "1")], names=["c", "b"])
    found = align_species(genes, edges, np.ones(4), pd.Series([5.0, 1, 1], pairs))
    assert found.pairs.tolist() == [[4, 1], [5, 3], [6, 2]]
    assert found.subgraphs.tolist() == [1, 1, 1]
    assert found.pairs_by_similarity.tolist() == [[4, 1], [5, 2]]
    assert sorted(found.genes) == [1, 2, 3, 4, 5, 6]


def test_too_many_genes_are_refused():
    empty = sparse.csr_array((40_000, 40_000))
    with pytest.raises(InputError, match="40,000 x 40,000"):
        isorank(empty, empty, empty.tocoo())
