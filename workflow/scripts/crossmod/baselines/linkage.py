"""Average linkage on a triangle of similarities."""

from typing import NamedTuple

import fastcluster
import numpy as np
from numpy.typing import NDArray

from crossmod.baselines.tom import Singles

Integers = NDArray[np.int64]


class Tree(NamedTuple):
    """A dendrogram of n genes on the distance 1 - similarity.

    Row m of `merges` joins two nodes at `heights[m]`, in rising order, and makes node n + m.
    Similarities are kept, not distances: most are so small that 1 - s would lose their digits.
    """

    merges: Integers
    heights: NDArray[np.float64]
    similarities: Singles


def average_linkage(similarities: Singles) -> Tree:
    # Shifting all distances by 1 changes no merge, and this way they keep their digits.
    distances = np.negative(similarities, dtype=np.float64)
    linkage = fastcluster.linkage(distances, "average", preserve_input=False)
    return Tree(linkage[:, :2].astype(np.int64), 1 + linkage[:, 2], similarities)
