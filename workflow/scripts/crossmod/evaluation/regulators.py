"""Regulators that two genes share, within and between modules (OrthoClust's Figure S3)."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.stats.permutation import permutation_p_value


def shared_regulators(
    modules: pd.Series, edges: pd.DataFrame, *, seed: int, permutations: int = 1000
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Give the mean number of shared regulators for each pair of modules, and a summary.

    `modules` is one species' module by gene, 0 for none; `edges` has distinct rows of regulator
    and target. With S[a, t] the targets of t in module a, the gene pairs between a and b share
    sum_t S[a, t] S[b, t] regulators, and those within a share sum_t S[a, t] (S[a, t] - 1) / 2.
    The test permutes the genes' modules. That keeps the total, so it need only count within them.
    """
    modules = modules[modules > 0]
    numbers, labels, sizes = np.unique(modules, return_inverse=True, return_counts=True)
    edges = edges[edges["target"].isin(modules.index)]
    targets = modules.index.get_indexer(pd.Index(edges["target"]))
    regulators, names = pd.factorize(edges["regulator"])

    def bound(labels: NDArray[np.intp]) -> NDArray[np.intp]:
        cells = (labels * len(names))[targets]
        cells += regulators
        return np.bincount(cells, minlength=len(numbers) * len(names))

    def shared_within(labels: NDArray[np.intp]) -> int:
        counts = bound(labels)
        return int(counts @ (counts - 1)) // 2

    counts = sparse.csr_array(bound(labels).reshape(len(numbers), len(names)))
    shared = _distinct_pairs((counts @ counts.T).toarray(), counts.sum(axis=1))
    pairs = _distinct_pairs(np.outer(sizes, sizes), sizes)
    a, b = np.nonzero(pairs)
    table = pd.DataFrame({"module_a": numbers[a], "module_b": numbers[b], "pairs": pairs[a, b]})
    table["shared"] = shared[a, b] / pairs[a, b]

    with np.errstate(divide="ignore", invalid="ignore"):
        within = shared.trace() / pairs.trace()
        between = (shared.sum() - shared.trace()) / (pairs.sum() - pairs.trace())
        fold = within / between
    rng = np.random.default_rng(seed)
    draws = [shared_within(rng.permutation(labels)) for _ in range(permutations)]
    return table, {
        "modules": len(numbers),
        "regulators": len(names),
        "edges": len(edges),
        "within": within,
        "between": between,
        "fold": fold,
        "p_value": float(permutation_p_value(shared.trace(), draws)),
    }


def _distinct_pairs(ordered: NDArray[np.intp], with_itself: NDArray[np.intp]) -> NDArray[np.intp]:
    """From sums over ordered pairs of genes to an upper triangle of sums over distinct pairs."""
    return np.triu(ordered, 1) + np.diag((ordered.diagonal() - with_itself) // 2)
