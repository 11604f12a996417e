"""Turn down the broad factors of a data set, so that narrower modules can be seen beside them."""

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float32]

# The leading principal components are scaled down to `HEADROOM` times the variance of the one that
# comes this far down the list. The headroom spares weak modules, which barely stand above noise.
LEVELLED_SHARE, HEADROOM = 0.75, 2.0
MOST_LEVELLED = 128
# Levelling nearly as many components as there are genes would leave every gene alone.
GENES_PER_LEVELLED = 20
MOST_AXES = 512


class Whitening:
    """The principal axes of genes by samples, with the strongest scaled down to a common level.

    A few factors, such as RNA quality or the stage of a time course, otherwise make most genes
    correlate, and every module drifts towards them. `variances` are those before the scaling.
    """

    def __init__(self, rows: Rows, levelled_share: float = LEVELLED_SHARE) -> None:
        genes, samples = rows.shape
        gram = rows.T @ rows if samples <= genes else rows @ rows.T
        variances, directions = np.linalg.eigh(gram.astype(float))
        kept = np.flatnonzero(variances > 1e-4 * variances.mean())[::-1]
        self.variances = variances[kept]
        directions = directions[:, kept[:MOST_AXES]]
        leading = self.variances[:MOST_AXES]
        if samples > genes:
            directions = rows.T @ directions / np.sqrt(leading)
        levelled = min(int(levelled_share * len(kept)), genes // GENES_PER_LEVELLED, MOST_LEVELLED)
        scales = np.sqrt(np.minimum(1, HEADROOM * self.variances[levelled] / leading))
        self.axes: Rows = (directions * scales).astype(np.float32)

    def components_above_noise(self, genes: int) -> int:
        """Count the variances above the Marchenko-Pastur edge of the variance that they leave."""
        remaining = np.arange(len(self.variances), 0, -1)
        noise = np.cumsum(self.variances[::-1])[::-1] / remaining
        above = self.variances > noise * (1 + np.sqrt(remaining / genes)) ** 2
        return int(np.flatnonzero(above).max()) + 1 if above.any() else 0


def row_scales(rows: Rows) -> Rows:
    """Give what brings each row to length 1, and 0 for a row of zeros."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)


def unit_length(rows: Rows) -> Rows:
    return rows * row_scales(rows)[:, None]
