"""A network alignment beside the cross-species modules (Yan et al. 2014, Figure S5)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.evaluation.metagenes import metagene_groups
from crossmod.evaluation.overlap import pairs_in, pairs_in_both

Labels = NDArray[np.integer]


def alignment_table(
    modules: pd.DataFrame, pairs: Labels, scores: NDArray[np.floating], subgraphs: Labels
) -> pd.DataFrame:
    """Name the aligned `pairs` of rows of `modules`, best first."""
    a, b = (
        modules[["species", "gene", "module"]].iloc[rows].reset_index(drop=True).add_suffix(suffix)
        for rows, suffix in zip(pairs.T, ["_a", "_b"], strict=True)
    )
    table = a.join(b).assign(score=scores.astype(float), subgraph=subgraphs)
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def pair_labels(pairs: Labels, labels: Labels, genes: int) -> Labels:
    """Give both genes of each pair its label, and all other genes 0."""
    spread = np.zeros(genes, np.int64)
    spread[pairs] = labels[:, None]
    return spread


def recovery_by_method(
    metagenes: pd.DataFrame,
    among: Labels,
    alignments: Mapping[str, Labels],
    runs: Labels,
    modules: Labels,
) -> pd.DataFrame:
    """Set the metagenes among each alignment's pairs beside those that OrthoClust joins."""
    methods = {
        name: pair_labels(pairs, np.arange(len(pairs)) + 1, len(modules))
        for name, pairs in alignments.items()
    }
    methods |= {"OrthoClust, single runs": runs + 1, "OrthoClust, consensus": modules}
    return metagene_recovery(metagenes, among, methods)


def subgraph_agreement(subgraphs: Labels, modules: Labels) -> pd.DataFrame:
    """Count the pairs of genes in one subgraph that are also in one module; 0 is none of either.

    Chance is the same share among all pairs of the genes that are in any subgraph.
    """
    group = "genes in conserved subgraphs"
    methods = {"IsoRank": subgraphs, "chance": np.minimum(subgraphs, 1)}
    return _shares(
        [
            ("agreement", group, method, pairs_in(labels), pairs_in_both(labels, modules))
            for method, labels in methods.items()
        ]
    )


def metagene_recovery(
    metagenes: pd.DataFrame, among: Labels, methods: Mapping[str, Labels]
) -> pd.DataFrame:
    """Count the metagenes (a, b, is_ortholog) `among` these genes that share a label above 0.

    A method with labels of runs by genes gets the mean over its runs.
    """
    metagenes = metagenes[metagenes["a"].isin(among) & metagenes["b"].isin(among)]
    rows = []
    for group, pairs in metagene_groups(metagenes).items():
        for method, labels in methods.items():
            a, b = labels[..., pairs["a"]], labels[..., pairs["b"]]
            found = ((a == b) & (a > 0)).sum(axis=-1).mean()
            rows.append(("recovery", group, method, len(pairs), found))
    return _shares(rows)


def _shares(rows: list[tuple[str, str, str, int, float]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["measure", "group", "method", "pairs", "found"])
    return table.assign(share=table["found"] / table["pairs"])
