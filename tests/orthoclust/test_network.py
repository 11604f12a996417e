from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from crossmod.coexpression.neighbors import top_neighbors
from crossmod.errors import InputError
from crossmod.expression.correlation import unit_rows
from crossmod.orthoclust.network import coexpression_network, connecting_degree

paper_network = partial(coexpression_network, mode="paper")


def frame(values):
    return pd.DataFrame(values, index=[f"g{row:05d}" for row in range(len(values))])


def noise(genes, samples, seed=0):
    return np.random.default_rng(seed).standard_normal((genes, samples))


def dense_network(expression, neighbors):
    """The definition, on the whole float64 correlation matrix, for sorted ids."""
    expression = expression[expression.nunique(axis=1) > 1]
    r = np.corrcoef(expression.to_numpy(float)).round(11)
    strength = np.abs(r)
    np.fill_diagonal(strength, -1)
    linked = np.zeros(r.shape, bool)
    np.put_along_axis(linked, np.argsort(-strength, kind="stable")[:, :neighbors], True, axis=1)
    a, b = np.nonzero(np.triu(linked | linked.T))
    ids = expression.index
    return pd.DataFrame(
        {"gene_a": ids[a], "gene_b": ids[b], "weight": np.where(r[a, b] < 0, -1, 1)}
    )


def assert_exact(values, neighbors=5, threads=2):
    found = paper_network(frame(values), neighbors, threads=threads)
    pd.testing.assert_frame_equal(found, dense_network(frame(values), neighbors))


def pieces(network, expression):
    linked = np.zeros((len(expression), len(expression)), bool)
    linked[tuple(expression.index.get_indexer(network[end]) for end in ("gene_a", "gene_b"))] = True
    return connected_components(linked, directed=False)[0]


@pytest.mark.parametrize(
    ("genes", "samples", "neighbors"),
    [(2, 3, 1), (6, 4, 5), (128, 9, 5), (129, 9, 1), (1500, 33, 5), (300, 900, 5), (400, 8, 200)],
)
def test_equals_the_dense_network(genes, samples, neighbors):
    assert_exact(noise(genes, samples), neighbors)


@pytest.mark.parametrize("threads", [1, 2, 30])
def test_is_exact_whether_threads_have_many_tiles_or_wait_for_one(threads):
    assert_exact(noise(2200, 10), threads=threads)


def test_ranks_correlations_that_float32_cannot_tell_apart():
    values = noise(1, 30, seed=1) + 1e-3 * noise(400, 30)
    assert 1 - np.corrcoef(values).min() < 1e-5
    assert_exact(values)


@given(st.integers(0, 10**6), st.integers(20, 300), st.integers(3, 6), st.integers(1, 8))
def test_counts_full_of_ties_copies_and_constants(seed, genes, samples, neighbors):
    assert_exact(np.random.default_rng(seed).integers(3, size=(genes, samples)), neighbors)


def test_genes_seen_in_one_sample_are_copies_at_any_level():
    rng = np.random.default_rng(0)
    spikes = np.eye(12)[rng.integers(3, size=900)] * rng.normal(0, 9, (900, 1))
    assert_exact(rng.permutation(np.vstack([spikes, noise(300, 12)])))


def test_row_order_and_threads_change_nothing_and_the_input_is_kept():
    expression = frame(np.random.default_rng(0).poisson(1.0, (2000, 7)).astype(float))
    shuffled = expression.sample(frac=1, random_state=0)
    before = shuffled.copy()
    expected = paper_network(expression, threads=1)
    pd.testing.assert_frame_equal(paper_network(shuffled, threads=3), expected)
    pd.testing.assert_frame_equal(shuffled, before)


def test_ids_become_text_and_constant_genes_are_left_out():
    expression = pd.DataFrame([[1, 2, 4], [7, 7, 7], [4, 2, 1]], index=[9, 5, 10])
    assert paper_network(expression, 1).to_numpy().tolist() == [["10", "9", -1]]


def planted(modules, size):
    return frame(np.repeat(noise(modules, 40, seed=1), size, 0) + 0.2 * noise(modules * size, 40))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [(frame(noise(500, 4)), 1), (planted(6, 12), 1), (planted(4, 60), 4)],
)
def test_auto_is_the_least_degree_that_connects_what_can_be_connected(expression, expected):
    degree = connecting_degree(top_neighbors(unit_rows(expression), 25, threads=1)[0])
    assert pieces(dense_network(expression, degree), expression) == expected
    assert pieces(dense_network(expression, degree - 1), expression) > expected
    pd.testing.assert_frame_equal(
        paper_network(expression, "auto"), dense_network(expression, degree)
    )


GOOD = frame(noise(10, 5))


@pytest.mark.parametrize(
    ("expression", "options", "message"),
    [
        (GOOD.drop(index="g00003").reindex(GOOD.index), {}, "missing.*g00003"),
        (GOOD.replace(GOOD.iloc[4, 1], -np.inf), {}, "infinite.*g00004"),
        (GOOD.rename(index={"g00001": "g00002"}), {}, "twice.*g00002"),
        (GOOD.rename(index={"g00001": None}), {}, "no gene id"),
        (GOOD.assign(symbol="x"), {}, "not numeric.*symbol"),
        (GOOD.iloc[:, :2], {}, "at least 3 samples.*has 2"),
        (GOOD.iloc[:5], {}, "5 of 5 genes.*at least 6"),
        (GOOD.iloc[:0], {}, "0 of 0 genes"),
        (GOOD * 0, {"neighbors": "auto"}, "0 of 10 genes.*at least 2"),
        (GOOD.to_numpy(), {}, "data frame"),
        (GOOD, {"neighbors": 0}, "neighbors"),
        (GOOD, {"neighbors": 2.5}, "neighbors"),
        (GOOD, {"threads": 0}, "threads"),
    ],
)
def test_bad_input_is_named(expression, options, message):
    with pytest.raises(InputError, match=message):
        paper_network(expression, **options)
