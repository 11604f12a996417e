"""The analyses that no library offers, written plainly with NumPy, SciPy and statsmodels."""

import numpy as np
import pandas as pd
from scipy import sparse, stats
from statsmodels.regression.linear_model import OLS

from crossmod.analyses import ncrna
from crossmod.analyses.differential import FDR, LEAST_FOLD
from crossmod.expression.correlation import unit_rows
from crossmod.sets.connectivity import DRAWS
from crossmod.sets.incidence import label_incidence
from crossmod.sets.similarity import gene_vectors


def dense_similarity(annotated: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """Average the genes-by-genes matrix within and between modules."""
    vectors = gene_vectors(annotated).astype(np.float32).toarray()
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, 0)
    members, sizes = label_incidence(labels)[1:].astype(np.float32), np.bincount(labels)[1:]
    means = members @ similarity @ members.T / (np.outer(sizes, sizes) - np.diag(sizes))
    return means[np.triu_indices(len(sizes))]


def mapped_ncrnas(ncrnas: pd.DataFrame, coding: pd.DataFrame, labels: np.ndarray) -> int:
    """Count the pairs of ncRNA and module, with P-values looked up in the sorted null."""
    profiles, genes, rng = unit_rows(ncrnas), unit_rows(coding), np.random.default_rng(0)
    shuffled = np.vstack([rng.permuted(profiles, axis=1) for _ in range(ncrna.SHUFFLES)])
    null = (shuffled.astype(np.float32) @ genes.T.astype(np.float32)).ravel()
    null.sort()
    below = np.searchsorted(null, (profiles @ genes.T).astype(np.float32))
    p_values = (1 + len(null) - below) / (1 + len(null))
    near = stats.false_discovery_control(p_values, axis=1) < ncrna.NEIGHBOR_FDR
    overlaps, counts = near @ label_incidence(labels)[1:].T, near.sum(axis=1, keepdims=True)
    tails = stats.hypergeom.sf(overlaps - 1, len(labels), np.bincount(labels)[1:], counts)
    return int((tails < ncrna.MAX_P).sum())


def expected_edges(network: pd.DataFrame, genes: int, sizes: np.ndarray) -> np.ndarray:
    """Count the edges in all random sets of one size by a sparse product."""
    ends, rng = (network["gene_a"], network["gene_b"]), np.random.default_rng(0)
    edges = sparse.csr_array((np.ones(len(network), np.int32), ends), (genes, genes))
    means = []
    for size in sizes:
        drawn = np.concatenate([rng.choice(genes, size, replace=False) for _ in range(DRAWS)])
        starts = np.arange(DRAWS + 1) * size
        sets = sparse.csr_array((np.ones(len(drawn), np.int32), drawn, starts), (DRAWS, genes))
        means.append((sets @ edges).multiply(sets).sum(axis=1).mean())
    return np.array(means)


def regulator_test(edges: pd.DataFrame, labels: np.ndarray) -> tuple[float, float]:
    """Give the mean shared within modules and its P, by a sparse product for each permutation."""
    bound = sparse.coo_array((np.ones(len(edges), int), (edges["target"], edges["regulator"])))
    bound.resize(len(labels), bound.shape[1])
    bound, rng, sizes = bound.tocsr(), np.random.default_rng(0), np.bincount(labels)
    shared = []
    for own in [labels, *(rng.permutation(labels) for _ in range(1000))]:
        counts = (label_incidence(own) @ bound).data
        shared.append(counts @ (counts - 1))
    return shared[0] / (sizes @ (sizes - 1)), np.mean(np.array(shared) >= shared[0])


def paired_calls(first: np.ndarray, second: np.ndarray) -> int:
    q_values = stats.false_discovery_control(stats.ttest_rel(first, second, axis=1).pvalue)
    folds = first.mean(axis=1) - second.mean(axis=1)
    return int(((q_values <= FDR) & (np.abs(folds) >= np.log2(LEAST_FOLD))).sum())


def trait_p_values(eigengenes: np.ndarray, traits: np.ndarray) -> np.ndarray:
    """Fit each pair with HC2 errors, which are Bell and McCaffrey's for unrelated samples."""
    designs = [np.column_stack([trait, np.ones(len(trait))]) for trait in traits.T]
    fits = (OLS(y, x).fit(cov_type="HC2", use_t=True) for y in eigengenes for x in designs)
    return np.array([fit.pvalues[0] for fit in fits])
