from functools import partial
from typing import TYPE_CHECKING

from crossmod.baselines.diffcoex import differential_modules
from crossmod.baselines.wgcna import consensus_modules
from crossmod.c3d.cluster import cluster_conditions
from crossmod.io.results import write_tsv
from crossmod.job import logged
from crossmod.simulation.run_times import measure_run_times

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    run_times = measure_run_times(
        snakemake.params.series,
        methods={
            "C3D paper": partial(cluster_conditions, mode="paper", threads=1),
            "C3D refined": partial(cluster_conditions, mode="refined", threads=1),
        },
        rivals={
            "WGCNA": lambda data: consensus_modules(list(data.values())),
            "DiffCoEx": lambda data: differential_modules(list(data.values())),
        },
    )
    write_tsv(run_times, snakemake.output.run_times)
