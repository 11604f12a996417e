from itertools import product
from typing import TYPE_CHECKING

import pandas as pd

from crossmod.c3d.decomposition import decompose
from crossmod.evaluation.vectors import correlate_vectors, summarise_correlations
from crossmod.expression.correlation import unit_rows
from crossmod.io.results import write_tsv
from crossmod.job import logged
from crossmod.simulation.small_designs import graded_clusters

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    tables = []
    for variance, replicate in product(
        snakemake.params.error_variances, range(snakemake.params.replicates)
    ):
        data, clusters = graded_clusters(error_variance=variance, replicate=replicate)
        matrices = [unit_rows(table) for table in data.values()]
        vectors = decompose(matrices, threads=snakemake.threads).vectors
        tables.append(correlate_vectors(vectors[:, :3], clusters).assign(error_variance=variance))
    write_tsv(summarise_correlations(pd.concat(tables)), snakemake.output.eigenvectors)
