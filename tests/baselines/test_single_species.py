import numpy as np
import pandas as pd
import pytest

from crossmod.baselines import single_species
from crossmod.baselines.single_species import cluster_count, cluster_separately, hierarchical, pam
from crossmod.expression.correlation import unit_rows


def together(labels):
    return labels[:, None] == labels


@pytest.mark.parametrize("most_genes", [1000, 60])
def test_planted_profiles_are_found_whatever_their_scale(monkeypatch, most_genes):
    monkeypatch.setattr(single_species, "MOST_GENES", most_genes)
    rng = np.random.default_rng(0)
    truth = np.arange(200) % 4
    values = rng.normal(size=(4, 30))[truth] + 0.2 * rng.normal(size=(200, 30))
    matrix = pd.DataFrame(values * rng.uniform(1, 50, (200, 1)) + rng.normal(0, 99, (200, 1)))
    genes = pd.DataFrame({"species": ["a"] * 201 + ["b"], "gene": [*range(201), 0]})
    found = cluster_separately(genes, {"a": matrix[::-1]}, seed=2**40)
    assert list(found) == ["k-means", "hierarchical", "PAM"]
    for labels in found.values():
        assert labels[200:].tolist() == [-1, -1]
        assert labels[:200].min() == 1
        assert np.array_equal(together(labels[:200]), together(truth))


def test_tree_equals_merging_by_lowest_correlation():
    values = np.random.default_rng(0).normal(size=(25, 8))
    r, expected = np.corrcoef(values), np.arange(25)
    for _ in range(20):
        pairs = [(a, b) for a in set(expected) for b in set(expected) if a < b]
        a, b = max(pairs, key=lambda pair: r[expected == pair[0]][:, expected == pair[1]].min())
        expected[expected == b] = a
    assert np.array_equal(together(hierarchical(unit_rows(values), 5, 0)), together(expected))


def test_copies_of_a_gene_share_a_cluster():
    truth = np.arange(60) % 5
    rows = unit_rows(np.random.default_rng(0).normal(size=(5, 7)))[truth]
    assert np.array_equal(together(hierarchical(rows, 5, 0)), together(truth))


def test_pam_puts_each_gene_with_its_best_correlated_medoid():
    values = np.random.default_rng(0).normal(size=(80, 8))
    r, labels = np.corrcoef(values), pam(unit_rows(values), 4, 0)
    medoids = [np.where(labels == at, r @ (labels == at), -99).argmax() for at in range(4)]
    assert np.array_equal(r[medoids].argmax(axis=0), labels)


@pytest.mark.parametrize("genes", [1, 2, 3])
def test_a_few_genes_make_one_cluster(genes):
    found = single_species.cluster_profiles(np.eye(4)[:genes], seed=0)
    assert [labels.tolist() for labels in found.values()] == [[1] * genes] * 3


def test_cluster_count():
    assert [cluster_count(genes) for genes in (10, 1500, 13_623)] == [1, 30, 200]
