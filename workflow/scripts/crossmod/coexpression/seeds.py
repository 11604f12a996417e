"""Where the search for modules starts: weights on a few genes, as rows of a sparse array."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.coexpression.neighbors import Neighbors
from crossmod.coexpression.whitening import Rows, Whitening, unit_length

ROTATION_STEPS = 20
TAIL_SHARE = 0.02
LEAST_GENES = 5
MOST_NEIGHBORHOODS = 1000


def component_seeds(rows: Rows, whitening: Whitening, most: int) -> sparse.csr_array:
    """Give both tails of the leading principal components, rotated to load on few genes each.

    These find large modules, even where no two of their genes correlate convincingly.
    """
    count = min(max(whitening.components_above_noise(len(rows)), 1), most)
    components = unit_length((rows @ whitening.axes[:, :count]).T).T
    loadings = np.ascontiguousarray(rotate(np.ascontiguousarray(components)).T)
    tails = np.vstack([loadings, -loadings])
    size = min(max(LEAST_GENES, int(TAIL_SHARE * len(rows))), len(rows) - 1)
    starts = np.partition(tails, -size - 1, axis=1)[:, [-size - 1]]
    return sparse.csr_array((tails - starts).clip(min=0))


def neighborhood_seeds(neighbors: Neighbors) -> sparse.csr_array:
    """Give the densest genes, each with its nearest. These find small modules."""
    partners = neighbors.partners[:, : LEAST_GENES - 1]
    correlations = neighbors.correlations[:, : LEAST_GENES - 1].clip(min=0)
    density = correlations.mean(axis=1)
    peaks = np.flatnonzero((density[:, None] >= density[partners[:, :2]]).all(axis=1))
    peaks = peaks[np.argsort(-density[peaks], kind="stable")[:MOST_NEIGHBORHOODS]]
    genes = np.column_stack([peaks, partners[peaks]])
    weights = np.column_stack([np.ones(len(peaks)), correlations[peaks] > 0])
    seeds = np.arange(len(peaks)).repeat(genes.shape[1])
    shape = len(peaks), len(density)
    return sparse.csr_array((weights.ravel(), (seeds, genes.ravel())), shape, dtype=np.float32)


def rotate(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Turn orthonormal vectors so that each loads on few genes (quartimax; ICA by kurtosis)."""
    rotation = np.eye(vectors.shape[1], dtype=np.float32)
    for _ in range(ROTATION_STEPS if len(rotation) > 1 else 0):
        turned = vectors @ rotation
        gradient = len(vectors) * (vectors.T @ (turned * turned * turned)) - 3 * rotation
        left, _, right = np.linalg.svd(gradient)
        rotation, before = left @ right, rotation
        if np.abs((rotation * before).sum(axis=0)).min() > 1 - 1e-3:
            break
    return vectors @ rotation
