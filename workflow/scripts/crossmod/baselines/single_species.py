"""Standard clusterings of one species' expression, which know nothing of orthologs."""

from collections.abc import Mapping

import fastcluster
import kmedoids
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

from crossmod.expression.correlation import unit_rows

Labels = NDArray[np.integer]

MOST_CLUSTERS = 200
GENES_PER_CLUSTER = 50
# PAM takes a square of distances in singles: 2.3 GB at this size.
MOST_GENES = 24_000


def cluster_count(genes: int) -> int:
    """Give the 200 clusters of Yan et al. 2014, or one for each 50 genes if that is fewer."""
    return int(np.clip(genes // GENES_PER_CLUSTER, 1, MOST_CLUSTERS))


def k_means(rows: NDArray[np.float64], clusters: int, seed: int) -> Labels:
    return np.asarray(KMeans(clusters, n_init=3, random_state=seed).fit_predict(rows))


def hierarchical(rows: NDArray[np.float64], clusters: int, _seed: int) -> Labels:
    """Cut the complete-linkage tree on 1 - r."""
    distances = np.empty(len(rows) * (len(rows) - 1) // 2)
    for at, part in enumerate(np.split(distances, np.arange(len(rows) - 1, 1, -1).cumsum())):
        part[:] = 1 - rows[at + 1 :] @ rows[at]
    tree = fastcluster.linkage(
        distances.clip(0, None, out=distances), "complete", preserve_input=False
    )
    return np.asarray(fcluster(tree, clusters, "maxclust") - 1)


def pam(rows: NDArray[np.float64], clusters: int, seed: int) -> Labels:
    """Partition around medoids on 1 - r, by FasterPAM's swaps."""
    single = rows.astype(np.float32)
    distances = -single @ single.T
    distances += 1
    np.fill_diagonal(distances, 0)
    # kmedoids reads down the columns, which in the transpose are contiguous.
    found = kmedoids.fasterpam(distances.T, clusters, random_state=seed, n_cpu=1)
    return np.asarray(found.labels, dtype=np.int64)


METHODS = {"k-means": k_means, "hierarchical": hierarchical, "PAM": pam}


def cluster_profiles(values: NDArray[np.float64], *, seed: int) -> dict[str, Labels]:
    """Number each method's clusters of the standardised rows from 1.

    Past MOST_GENES rows, a random sample of that size is clustered, and every other row joins the
    cluster of the sampled row that it correlates with best.
    """
    rows = unit_rows(values)
    if len(rows) < 2:
        return dict.fromkeys(METHODS, np.ones(len(rows), np.int64))
    nearest = np.arange(len(rows))
    if len(rows) > MOST_GENES:
        sample = np.random.default_rng(seed).choice(rows, MOST_GENES, replace=False)
        rows, nearest = sample, pairwise_distances_argmin(rows, sample)
    clusters = cluster_count(len(nearest))
    # The libraries take seeds of 32 bits, and a study's may be longer.
    seed = int(np.random.default_rng(seed).integers(2**31))
    return {name: method(rows, clusters, seed)[nearest] + 1 for name, method in METHODS.items()}


def cluster_separately(
    genes: pd.DataFrame, expression: Mapping[str, pd.DataFrame], *, seed: int
) -> dict[str, Labels]:
    """Label `genes` (species, gene) within each species; those without expression get -1."""
    labels: dict[str, Labels] = {name: np.full(len(genes), -1) for name in METHODS}
    for species, matrix in expression.items():
        measured = (genes["species"] == species) & genes["gene"].isin(matrix.index)
        if measured.any():
            values = matrix.loc[genes["gene"][measured]].to_numpy()
            for name, own in cluster_profiles(values, seed=seed).items():
                labels[name][measured] = own
    return labels
