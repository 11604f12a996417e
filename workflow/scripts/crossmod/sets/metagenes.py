"""Gold-standard pairs of genes that do the same job in two species."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def metagene_groups(
    pairs: list[pd.DataFrame], genes: pd.DataFrame, orthologs: NDArray[np.integer]
) -> dict[str, NDArray[np.intp]]:
    """Give all pairs as rows of `genes`, and those that the cost does not pull together."""
    nodes = pd.MultiIndex.from_frame(genes)
    ends = [
        np.column_stack([nodes.get_indexer([(name, gene) for gene in own[name]]) for name in own])
        for own in pairs
    ]
    rows = np.concatenate(ends)
    is_given = pd.MultiIndex.from_arrays(rows.T).isin(pd.MultiIndex.from_arrays(orthologs.T))
    return {"metagenes": rows, "metagenes that are not input orthologs": rows[~is_given]}
