"""Find the cores of the modules in all samples together, without regard to their conditions."""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from scipy import sparse

from crossmod.c3d.residuals import Condition
from crossmod.coexpression.attractors import Attractors, find_attractors
from crossmod.coexpression.neighbors import top_neighbors
from crossmod.coexpression.seeds import LEAST_GENES, component_seeds, neighborhood_seeds
from crossmod.coexpression.whitening import Rows, Whitening, row_scales, unit_length

MOST_POOLED_COMPONENTS, MOST_OWN_COMPONENTS = 100, 12
# Genes^2 times axes. Beyond it, only the genes that the axes describe best seek neighbours.
MOST_NEIGHBOR_WORK = 1e11


def find_cores(
    pooled: Rows, conditions: Sequence[Condition], pool: Executor, threads: int
) -> Attractors:
    """A condition's own components give seeds too, but every seed settles among all samples."""
    whitening = Whitening(pooled) if len(conditions) > 1 else conditions[0].whitening
    profiles = pooled @ whitening.axes
    scales = row_scales(profiles)
    profiles *= scales[:, None]

    varying = np.flatnonzero(scales)
    most = int(np.sqrt(MOST_NEIGHBOR_WORK / profiles.shape[1]))
    seekers = np.sort(varying[np.argsort(scales[varying], kind="stable")[:most]])
    neighbors = top_neighbors(
        unit_length(profiles[seekers].astype(float)), LEAST_GENES - 1, threads=threads
    )
    to_all_genes = sparse.eye_array(len(pooled), format="csr", dtype=np.float32)[seekers]
    sources = [(pooled, whitening, MOST_POOLED_COMPONENTS)]
    if len(conditions) > 1:
        sources += [(own.rows, own.whitening, MOST_OWN_COMPONENTS) for own in conditions]
    seeds = [
        *pool.map(lambda source: component_seeds(*source), sources),
        neighborhood_seeds(neighbors) @ to_all_genes,
    ]
    return find_attractors(profiles, sparse.vstack(seeds, format="csr"), pool)
