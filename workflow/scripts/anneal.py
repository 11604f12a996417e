from typing import TYPE_CHECKING

import numpy as np

from crossmod.analyses.batches import read_chosen_kappa
from crossmod.job import logged
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.settings import Settings

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    settings, graph = dict(snakemake.params.settings), Graph(**np.load(snakemake.input.graph))
    if snakemake.input.kappa:
        settings["kappa"] = read_chosen_kappa(snakemake.input.kappa[0])
    if settings.get("shuffled"):
        graph = graph.with_shuffled_orthologs(settings["seed"])
    numbers = range(int(snakemake.wildcards.first), int(snakemake.wildcards.last) + 1)
    runs = Settings.of(settings).anneal(
        graph, numbers, threads=snakemake.threads, held_out=settings.get("held_out", False)
    )
    np.savez(snakemake.output[0], **runs._asdict())
