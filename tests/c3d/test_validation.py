import numpy as np
import pytest
from numpy.testing import assert_allclose

from crossmod.c3d.block_sums import block_sums, nested_sets
from crossmod.c3d.validation import validate_clusters
from crossmod.expression.correlation import unit_rows


@pytest.mark.parametrize("size", [3, 64, 150, 1300])
@pytest.mark.parametrize("absolute", [True, False])
@pytest.mark.parametrize("coexpression", [True, False])
def test_block_sums_match_the_dense_matrix(size, absolute, coexpression):
    generator = np.random.default_rng(0)
    factor = generator.normal(0.2, 1, (1400, 6))
    factor /= np.abs(factor).max()
    network = factor @ factor.T / (np.abs(factor @ factor.T).max() if coexpression else 1)
    sizes = np.unique([1, size // 3 + 1, size - 1])
    orders = [generator.permutation(1400)[:length] for length in (size, size, 2)]
    sums = block_sums(
        network if coexpression else factor,
        nested_sets(orders, sizes),
        coexpression=coexpression,
        absolute=absolute,
    )
    for order, found in zip(orders, sums, strict=True):
        block = (np.abs(network) if absolute else network)[np.ix_(order, order)]
        assert_allclose(found, [block[:end, :end].sum() for end in (*sizes, None)], rtol=1e-5)


@pytest.mark.parametrize("absolute", [True, False])
def test_p_values_match_the_formulas_on_dense_matrices(planted, absolute):
    conditions = [unit_rows(table) for table in planted.values()]
    networks = np.array([np.corrcoef(table) for table in planted.values()])
    networks = np.abs(networks) if absolute else networks
    totals = networks.sum(axis=(1, 2))
    cluster = np.r_[100:104, 300:308] if absolute else np.r_[100:109, 300:303]

    def quality(genes):
        inside = networks[:, genes[:, None], genes].sum(axis=(1, 2))
        return (inside / 12) / ((totals - inside) / (600 - 12))

    def p_value(observed, draws):
        running = ((1 + np.sum(draws[:m] >= observed)) / (1 + m) for m in range(100, 1001))
        return next((p for p in running if p > 0.05), (1 + np.sum(draws >= observed)) / 1001)

    generator = np.random.default_rng(5)
    draws = np.array([quality(generator.permutation(600)[:12]) for _ in range(1000)])
    own = quality(cluster)
    expected = np.array([p_value(own[h], draws[:, h]) for h in range(4)])
    present = expected <= 0.05
    overall = [c[..., present].prod(axis=-1) / c[..., ~present].prod(axis=-1) for c in (own, draws)]

    found, _ = validate_clusters(conditions, [cluster, np.arange(60)], seed=5, absolute=absolute)
    assert 0 < present.sum() < 4
    assert_allclose(found.condition_quality, own, rtol=1e-5)
    assert_allclose(found.condition_p, expected)
    assert found.p_value == pytest.approx(p_value(*overall))


def test_sets_chosen_blindly_are_rarely_called_present(planted):
    generator = np.random.default_rng(1)
    clusters = [generator.choice(600, size, replace=False) for size in range(5, 105)]
    evidence = validate_clusters([unit_rows(table) for table in planted.values()], clusters)
    assert np.mean([test.present for test in evidence]) < 0.08
    assert np.mean([test.condition_p for test in evidence]) == pytest.approx(0.5, abs=0.08)
