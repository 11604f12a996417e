"""How closely the decomposition's vectors follow planted clusters (C3D's Figure S4)."""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.c3d.decomposition import decompose
from crossmod.expression.correlation import unit_rows
from crossmod.papers.small_designs import graded_clusters
from crossmod.store import write_tsv

ERROR_VARIANCES, REPLICATES = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8], 100


def run(_inputs: list[str], outputs: list[str]) -> None:
    tables = []
    for variance, replicate in product(ERROR_VARIANCES, range(REPLICATES)):
        data, clusters = graded_clusters(error_variance=variance, replicate=replicate)
        vectors = decompose([unit_rows(table) for table in data.values()], threads=1).vectors
        tables.append(correlate_vectors(vectors[:, :3], clusters).assign(error_variance=variance))
    write_tsv(summarise_correlations(pd.concat(tables)), outputs[0])


def correlate_vectors(vectors: NDArray[np.float64], clusters: pd.DataFrame) -> pd.DataFrame:
    """Give |r| of each column of `vectors` with each column of `clusters`, which marks genes."""
    count = vectors.shape[1]
    r = np.corrcoef(vectors, clusters.to_numpy(dtype=float), rowvar=False)[:count, count:]
    pairs = pd.MultiIndex.from_product(
        [range(1, count + 1), clusters.columns], names=["vector", "cluster"]
    )
    return pd.DataFrame({"correlation": np.abs(r).ravel()}, pairs).reset_index()


def summarise_correlations(correlations: pd.DataFrame) -> pd.DataFrame:
    """Give the median and the quartiles over the replicates."""
    cells = correlations.groupby(["vector", "cluster", "error_variance"])["correlation"]
    columns = {"count": "replicates", "25%": "lower", "50%": "median", "75%": "upper"}
    summary = cells.describe()[list(columns)].rename(columns=columns)
    return summary.astype({"replicates": int}).reset_index()
