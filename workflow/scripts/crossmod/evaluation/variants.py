"""The same study under another cost or optimiser."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.annotation.go_modularity import consensus_labels, go_modularity
from crossmod.frames import stack


def score_signs(
    modules: NDArray[np.integer],
    edges: NDArray[np.integer],
    weights: NDArray[np.float64],
    vectors: sparse.csr_array | None,
) -> dict[str, float]:
    """Count the edges of each sign that lie inside a module, and score the modules by GO."""
    labels = consensus_labels(modules)
    inside = labels[edges[:, 0]] == labels[edges[:, 1]]
    scores: dict[str, float] = {}
    for sign, chosen in {"positive": weights > 0, "negative": weights < 0}.items():
        scores[f"{sign}_edges"] = int(chosen.sum())
        scores[f"{sign}_inside"] = int(inside[chosen].sum())
        scores[f"{sign}_share"] = inside[chosen].mean() if chosen.any() else np.nan
    return scores | {"go_modularity": _go_scores(vectors, labels[None])[0]}


def score_runs(
    runs: Mapping[str, Mapping[str, Any]], vectors: sparse.csr_array | None
) -> pd.DataFrame:
    """List each run, given the `labels`, `costs` and `seconds` of each optimiser's runs."""
    tables = {
        name: pd.DataFrame(
            {
                "run": range(len(own["labels"])),
                "cost": own["costs"],
                "cpu_seconds": own["seconds"],
                "modules": [len(np.unique(labels)) for labels in own["labels"]],
                "go_modularity": _go_scores(vectors, own["labels"]),
            }
        )
        for name, own in runs.items()
    }
    return stack(tables, "optimizer")


def summarise_runs(scored: pd.DataFrame) -> pd.DataFrame:
    """Give each optimiser's means over its runs, with their spread."""
    summary = scored.groupby("optimizer", sort=False).agg(
        runs=("run", "size"),
        cost=("cost", "mean"),
        cost_sd=("cost", "std"),
        best_cost=("cost", "min"),
        cpu_seconds=("cpu_seconds", "mean"),
        go_modularity=("go_modularity", "mean"),
        go_modularity_sd=("go_modularity", "std"),
    )
    return summary.reset_index()


def _go_scores(vectors: sparse.csr_array | None, runs: NDArray[np.integer]) -> NDArray[np.float64]:
    return np.full(len(runs), np.nan) if vectors is None else go_modularity(vectors, runs)
