"""What the coupling constant trades: each network's modularity against agreement across species."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from crossmod.annotation.go_modularity import consensus_labels, go_modularity
from crossmod.annotation.ontology import EXPERIMENTAL
from crossmod.annotation.similarity import gene_vectors
from crossmod.evaluation.metagenes import metagene_groups

Labels = NDArray[np.integer]
# From labels of runs by genes, to a value for each run under each (measure, group).
Scorer = Callable[[Labels], dict[tuple[str, str], NDArray[np.float64]]]


def network_scorer(species: Sequence[str], modularity: Callable[[Labels], ArrayLike]) -> Scorer:
    """Score each species' network, where `modularity` gives them all for one run."""
    names = [("network modularity", name) for name in species]
    return lambda runs: dict(zip(names, np.array(list(map(modularity, runs))).T, strict=True))


def pair_scorer(orthologs: Labels, metagenes: pd.DataFrame | None) -> Scorer:
    """Score the share of pairs kept together."""
    groups = {"input orthologs": orthologs}
    if metagenes is not None:
        groups |= {
            name: own[["a", "b"]].to_numpy() for name, own in metagene_groups(metagenes).items()
        }
    return lambda runs: {
        ("kept together", name): (runs[:, pairs[:, 0]] == runs[:, pairs[:, 1]]).mean(axis=1)
        for name, pairs in groups.items()
        if len(pairs)
    }


def go_scorer(annotated: sparse.csr_array) -> Scorer:
    """Score GO modularity, also without the annotation that was itself inferred from homology."""
    evidence = {"all evidence": annotated, "experimental evidence": annotated >= EXPERIMENTAL}
    vectors = {name: gene_vectors(matrix) for name, matrix in evidence.items() if matrix.nnz}
    return lambda runs: {
        ("GO modularity", name): go_modularity(own, runs) for name, own in vectors.items()
    }


def scan_kappa(
    kappas: Sequence[float],
    runs_at_each: Iterable[Labels],
    modules_of: Callable[[Labels], Labels],
    scorers: Sequence[Scorer],
) -> pd.DataFrame:
    """Give each score's mean and spread over a kappa's runs, and its value for their consensus."""
    rows = []
    for kappa, runs in zip(kappas, runs_at_each, strict=True):
        with_consensus = np.vstack([runs, consensus_labels(modules_of(runs))])
        for score in scorers:
            for name, values in score(with_consensus).items():
                of_runs = pd.Series(values[:-1])
                rows.append((kappa, *name, of_runs.mean(), of_runs.std(), values[-1]))
    columns = ["kappa", "measure", "group", "mean", "sd", "consensus"]
    return mark_peaks(pd.DataFrame(rows, columns=columns))


def mark_peaks(scan: pd.DataFrame) -> pd.DataFrame:
    """Mark where each GO modularity of the consensus is highest; ties go to the lower kappa."""
    scan = scan.sort_values("kappa", kind="stable", ignore_index=True)
    scored = scan[(scan["measure"] == "GO modularity") & scan["consensus"].notna()]
    return scan.assign(peak=scan.index.isin(scored.groupby("group")["consensus"].idxmax()))


def best_kappa(scan: pd.DataFrame) -> float:
    """Give the kappa at the peak on all evidence, or NaN without GO."""
    return float(scan["kappa"][scan["peak"] & (scan["group"] == "all evidence")].min())
