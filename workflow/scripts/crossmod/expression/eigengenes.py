"""A module's eigengene (Langfelder and Horvath 2008, BMC Bioinformatics 9:559)."""

import numpy as np
from numpy.typing import NDArray


def eigengene(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Give the first principal component of unit rows, with the sign of their mean."""
    if len(rows) < rows.shape[1]:
        component = np.linalg.svd(rows, full_matrices=False).Vh[0]
    else:
        component = np.linalg.eigh(rows.T @ rows).eigenvectors[:, -1]
    return np.asarray(-component if component @ rows.sum(axis=0) < 0 else component)
