import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from baselines.baseline_cases import conditions_of
from crossmod.baselines import diffcoex, wgcna
from crossmod.baselines.condition_modules import baseline_modules
from crossmod.baselines.linkage import average_linkage
from crossmod.baselines.soft_power import POWERS
from crossmod.baselines.tom import MAX_GENES
from crossmod.errors import InputError

METHODS = [wgcna.consensus_modules, diffcoex.differential_modules]


@pytest.mark.parametrize("power", [1, 6.5, 20])
def test_overlaps_follow_the_dense_formula_across_blocks(power):
    matrix = conditions_of("many_genes")[0]
    links = np.abs(np.corrcoef(matrix)) ** power
    np.fill_diagonal(links, 0)
    degrees = links.sum(axis=1)
    dense = (links @ links + links) / (np.minimum.outer(degrees, degrees) + 1 - links)
    triangle, quantile = wgcna.topological_overlap(matrix, power)
    np.testing.assert_allclose(triangle, squareform(dense, checks=False), rtol=1e-4, atol=1e-15)
    assert quantile == pytest.approx(np.quantile(triangle, 0.95, method="median_unbiased"))


def test_linkage_is_scipys():
    similarities = np.random.default_rng(0).random(200 * 199 // 2, np.float32)
    tree, expected = average_linkage(similarities), linkage(1 - similarities, "average")
    np.testing.assert_array_equal(tree.merges, expected[:, :2])
    np.testing.assert_allclose(tree.heights, expected[:, 2], atol=1e-6)


def test_linkage_makes_a_tree_of_ties():
    tree = average_linkage(np.random.default_rng(0).choice(np.float32([0.1, 0.3]), 60 * 59 // 2))
    assert sorted(tree.merges.ravel()) == list(range(118))


def test_overlaps_can_be_shared_between_subsets():
    matrices = conditions_of("clear")
    subsets = slice(3), slice(1), slice(1, 3)
    trees = wgcna.consensus_trees(matrices, 6, [range(3)[subset] for subset in subsets])
    for subset, tree in zip(subsets, trees, strict=True):
        labels = wgcna.modules_from_tree(tree, matrices[subset], cut_height=0.995)
        np.testing.assert_array_equal(labels, wgcna.consensus_modules(matrices[subset]))


def test_the_power_must_fit_in_every_condition(monkeypatch):
    fits = iter([np.isin(POWERS, [2, 7, 12]), np.isin(POWERS, [3, 7, 12])])
    monkeypatch.setattr(wgcna, "scale_free_fits", lambda _: next(fits))
    assert wgcna.scale_free_power([np.eye(5), np.eye(5)]) == 7


@pytest.mark.parametrize(("samples", "power"), [(19, 9), (20, 8), (30, 8), (40, 7), (41, 6)])
def test_without_a_fit_the_fewest_samples_set_the_power(samples, power):
    assert wgcna.scale_free_power([np.ones((30, 50)), np.ones((30, samples))]) == power


@pytest.mark.parametrize("method", METHODS)
def test_constant_genes_join_no_module(method):
    matrices = conditions_of("clear")
    for matrix in matrices:
        matrix[:30] = 1
    labels = method(matrices)
    assert labels.any()
    assert not labels[:30].any()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("matrices", "message"),
    [
        ([], "or more conditions"),
        ([np.eye(5), np.eye(6)], "the same 3 or more genes"),
        ([np.eye(5), np.full((5, 5), np.nan)], "missing"),
        ([np.zeros((MAX_GENES + 1, 3))] * 2, "at most 25,000 genes"),
    ],
)
def test_bad_input_is_refused(method, matrices, message):
    with pytest.raises(InputError, match=message):
        method(matrices)


def test_the_tables_name_genes_and_list_methods_that_found_nothing():
    matrix = conditions_of("clear")[0]
    frame = pd.DataFrame(matrix).rename(index="g{}".format)
    modules, methods = baseline_modules({"a": frame, "b": frame[::-1]})
    labels = wgcna.consensus_modules([matrix, matrix])
    first = modules[(modules["method"] == "WGCNA") & (modules["module"] == 1)]
    assert first["gene"].tolist() == frame.index[labels == 1].tolist()
    counts = methods.set_index("method")["modules"]
    assert (counts["WGCNA"], counts["DiffCoEx"]) == (labels.max(), 0)


@pytest.mark.parametrize("subset", [(0, 3), (0, -1), ()])
def test_a_subset_must_name_conditions_that_exist(subset):
    matrices = np.random.default_rng(0).normal(size=(3, 30, 8))
    with pytest.raises(InputError, match="positions from 0 to 2"):
        list(wgcna.consensus_trees(matrices, 6, [subset]))
