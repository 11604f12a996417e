"""How well called modules recover planted ones, by one rule for every method."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.stats.hypergeometric import overlap_p_value

MATCH_LEVEL = 0.001
# The fields, joined by semicolons, that name the sets called in one run.
RUN_FIELDS = {
    "samples": int,
    "density": float,
    "replicate": int,
    "target": str,
    "method": str,
    "setting": str,
    "power": float,  # nan for C3D, which has none
}


class Recovery(NamedTuple):
    tpr: float
    fpr: float
    f1: float


def match_target(called: NDArray[np.bool_], target: NDArray[np.bool_]) -> Recovery:
    """Score the row of `called` (sets by genes) that has the best F1 against `target`.

    TPR = TP / size and FPR = FP / (genes - size). Only sets that overlap the target beyond chance
    compete (hypergeometric P at most `MATCH_LEVEL` after Bonferroni's correction): otherwise one
    module of all genes would have a TPR of 1. With no such set, all three scores are 0.
    """
    genes, size = len(target), target.sum()
    sizes, hits = called.sum(axis=1), called[:, target].sum(axis=1)
    related = overlap_p_value(hits, sizes, size, genes) * len(called) <= MATCH_LEVEL
    if not related.any():
        return Recovery(0.0, 0.0, 0.0)
    f1 = related * 2 * hits / (sizes + size)
    best = f1.argmax()
    return Recovery(hits[best] / size, (sizes[best] - hits[best]) / (genes - size), f1[best])


def score_calls(
    calls: Iterable[tuple[str, NDArray[np.bool_]]], planted: Mapping[str, NDArray[np.bool_]]
) -> pd.DataFrame:
    """Score each named run against its target. `stray` is the share of unplanted genes called."""
    unplanted = ~np.any(list(planted.values()), axis=0)
    rows = []
    for name, called in calls:
        run = dict(zip(RUN_FIELDS, name.split(";"), strict=True))
        scores = match_target(called, planted[run["target"]])._asdict()
        rows.append(run | scores | {"stray": called[:, unplanted].any(axis=0).mean()})
    return pd.DataFrame(rows).astype(RUN_FIELDS)


def module_parts(modules: pd.DataFrame, genes: pd.Index) -> dict[str, NDArray[np.bool_]]:
    """Read the `union` and `intersection` of each C3D module, as modules by `genes`.

    The union is all its genes; the intersection those that belong in all of its conditions.
    """
    shape = (modules["module"].nunique(), len(genes))
    union, intersection = np.zeros(shape, bool), np.zeros(shape, bool)
    for row, (_, members) in enumerate(modules.groupby("module")):
        columns = genes.get_indexer(pd.Index(members["gene"]))
        union[row, columns] = True
        intersection[row, columns] = members["conditions"].str.get_dummies(",").all(axis=1)
    return {"union": union, "intersection": intersection}


def summarise_recovery(runs: pd.DataFrame) -> pd.DataFrame:
    """Give means and SDs over the replicates, and the relative SD of TPR in percent."""
    cells = runs.groupby(["samples", "target", "method", "setting", "density"])
    scores = list(Recovery._fields)
    summary = cells[[*scores, "stray"]].mean().join(cells[scores].std().add_suffix("_sd"))
    summary.insert(0, "replicates", cells.size())
    return summary.assign(relative_sd=100 * summary["tpr_sd"] / summary["tpr"]).reset_index()
