from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

from crossmod.analyses.species_baselines import draw_ortholog_enrichment, ortholog_enrichment

SPECIES = pd.Series(np.repeat(["worm", "fly", "human"], 60))


def test_enrichment_equals_counting_in_the_ortholog_matrix():
    rng = np.random.default_rng(0)
    labels = rng.integers(-1, 9, 180)
    linked = rng.random((180, 180)) < np.where(labels[:, None] == labels, 0.15, 0.03)
    linked &= np.arange(180)[:, None] // 60 < np.arange(180) // 60
    pairs, summary = ortholog_enrichment(SPECIES, np.argwhere(linked), {"m": labels})
    for at, names in enumerate(combinations(SPECIES.unique(), 2)):
        a, b = ((name == SPECIES.to_numpy()) & (labels >= 0) for name in names)
        matrix, expected = linked[a][:, b], []
        for i, j in product(range(1, 9), repeat=2):
            block = matrix[labels[a] == i][:, labels[b] == j]
            p = hypergeom.sf(block.sum() - 1, matrix.size, matrix.sum(), block.size)
            if min(block.shape) >= 5 and p < 0.05:
                expected.append((i, j, block.sum(), block.mean() / matrix.mean(), p))
        own = pairs[(pairs["species_a"] == names[0]) & (pairs["species_b"] == names[1])]
        columns = ["cluster_a", "cluster_b", "orthologs", "fold", "p_value"]
        np.testing.assert_allclose(own[columns], expected)
        _, _, shared, folds, _ = np.transpose(expected)
        row = summary.iloc[at]
        assert row["clusters_a"] == sum((labels[a] == i).sum() >= 5 for i in range(1, 9))
        assert row["median_fold"] == pytest.approx(np.median(folds))
        assert row["ortholog_share"] == pytest.approx(shared.sum() / matrix.sum())


def test_no_clusters_no_orthologs_and_no_expression():
    clusterings = {"none": np.zeros(180, int), "unseen": np.full(180, -1)}
    pairs, summary = ortholog_enrichment(SPECIES, np.array([[0, 60]]), clusterings)
    assert pairs.empty
    assert summary["method"].tolist() == ["none"] * 3
    assert summary["orthologs"].tolist() == [1, 0, 0]
    assert "No pair" in draw_ortholog_enrichment(pairs, summary).axes[0].texts[0].get_text()
