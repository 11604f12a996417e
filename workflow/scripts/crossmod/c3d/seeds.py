"""Candidate modules: the tails of rotated leading vectors."""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crossmod.c3d.residuals import Rows
from crossmod.c3d.whitening import principal_axes

MOST_SHARED_VECTORS = 400
ROTATION_STEPS = 40
# A tail starts at 2 robust standard deviations, or sooner: few samples bound the loadings.
TAIL, LEAST_TAIL_SHARE = 2.0, 0.03
LEAST_GENES = 5


def find_seeds(
    conditions: Sequence[Rows], genes: NDArray[np.intp], pool: Executor
) -> sparse.csr_array:
    """Give seeds by `genes`: weights that are positive in one tail of one vector, of length 1.

    The vectors are those that the conditions share, and each condition's own, which hold the
    modules that no other condition has.
    """
    spectra = list(pool.map(lambda rows: principal_axes(rows.take(genes, axis=0)), conditions))
    ends = np.cumsum([len(values) for _, values in spectra])
    stacked = np.empty((len(genes), ends[-1]), np.float32)
    bases = np.hsplit(stacked, ends[:-1])

    def fill(at: int) -> None:
        np.matmul(conditions[at].take(genes, axis=0), spectra[at][0], out=bases[at])

    def own_seeds(at: int) -> sparse.csr_array:
        count = _count_above_noise(spectra[at][1], len(genes))
        return _tails(rotate(np.ascontiguousarray(bases[at][:, :count])))

    list(pool.map(fill, range(len(bases))))
    shared = pool.submit(lambda: _tails(rotate(_shared_vectors(stacked, len(bases)))))
    own = list(pool.map(own_seeds, range(len(bases))))
    return sparse.vstack([shared.result(), *own], format="csr")


def _count_above_noise(values: NDArray[np.float64], genes: int) -> int:
    """Count the eigenvalues above the Marchenko-Pastur edge of the variance that they leave."""
    remaining = np.arange(len(values), 0, -1)
    noise = np.cumsum(values[::-1])[::-1] / remaining
    above = np.flatnonzero(values > noise * (1 + np.sqrt(remaining / genes)) ** 2)
    return int(above.max()) + 1 if len(above) else 0


def _shared_vectors(stacked: Rows, count: int) -> Rows:
    """Give the leading eigenvectors of C3D's W for conditions whose eigenvalues are all set to 1.

    Then E_h is a projection P_h, and W is proportional to S^2 - S for S = sum P_h. S is symmetric,
    so its eigenvectors are real and orthogonal, and what chance gives its eigenvalues is known.
    `stacked` holds the orthonormal bases of the `count` conditions side by side.
    """
    genes, order = stacked.shape
    values, directions = np.linalg.eigh((stacked.T @ stacked).astype(float))
    # The upper edge for a sum of H random projections, each on this share of the genes' space.
    share = min(order / count / genes, 1 - 1 / count)
    edge = (np.sqrt(1 - share) + np.sqrt((count - 1) * share)) ** 2
    kept = np.flatnonzero(values > edge)[::-1][:MOST_SHARED_VECTORS]
    return stacked @ (directions[:, kept] / np.sqrt(values[kept])).astype(np.float32)


def rotate(vectors: Rows) -> Rows:
    """Turn orthonormal vectors so that each loads on few genes (quartimax; ICA by kurtosis)."""
    rotation = np.eye(vectors.shape[1], dtype=np.float32)
    for _ in range(ROTATION_STEPS if len(rotation) > 1 else 0):
        turned = vectors @ rotation
        gradient = len(vectors) * (vectors.T @ (turned * turned * turned)) - 3 * rotation
        left, _, right = np.linalg.svd(gradient)
        rotation, before = left @ right, rotation
        if np.abs((rotation * before).sum(axis=0)).min() > 1 - 1e-4:
            break
    return vectors @ rotation


def _tails(vectors: Rows) -> sparse.csr_array:
    # One sort gives the median and both tails' quantiles sooner than a selection for each.
    loadings = np.ascontiguousarray(vectors.T)
    ordered = np.sort(loadings)
    centre = _quantile(ordered, 0.5)
    spread = 1.4826 * _quantile(np.sort(np.abs(ordered - centre)), 0.5)
    reach = TAIL * np.maximum(spread, 1e-3 / len(vectors) ** 0.5)
    upper = np.minimum(centre + reach, _quantile(ordered, 1 - LEAST_TAIL_SHARE))
    lower = np.maximum(centre - reach, _quantile(ordered, LEAST_TAIL_SHARE))
    weights = sparse.csr_array(np.vstack([loadings - upper, lower - loadings]).clip(min=0))
    weights = weights[np.diff(weights.indptr) >= LEAST_GENES]
    return sparse.diags_array(1 / np.sqrt(weights.power(2).sum(axis=1))) @ weights


def _quantile(ordered: Rows, share: float) -> Rows:
    """Interpolate within each sorted row; give a column."""
    below, part = divmod(share * (ordered.shape[1] - 1), 1)
    return ordered[:, int(below) : int(below) + 2] @ np.array([[1 - part], [part]], np.float32)
