from typing import TYPE_CHECKING

import numpy as np

from crossmod.io.results import load_batches, read_tsv, write_tsv
from crossmod.job import logged
from crossmod.orthoclust.coappearance import coappearance_table
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.settings import annealer
from crossmod.orthoclust.splitting import Splitting
from crossmod.orthoclust.tables import summarise

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    inputs, params = snakemake.input, snakemake.params
    chosen = {"kappa": np.loadtxt(inputs.kappa).item()} if inputs.kappa else {}
    anneal = annealer(params.annealing | chosen, runs=range(params.runs), threads=snakemake.threads)
    runs = load_batches(inputs.batches, params.runs)
    result = summarise(
        read_tsv(inputs.genes),
        runs["labels"],
        runs["costs"],
        runs["seeds"],
        splitting=Splitting(Graph(**np.load(inputs.graph)), anneal, **params.splitting),
        **params.consensus,
    )
    write_tsv(result.modules, snakemake.output.modules)
    write_tsv(result.summary, snakemake.output.summary)
    write_tsv(result.runs, snakemake.output.runs)
    write_tsv(coappearance_table(result.modules, result.labels), snakemake.output.coappearance)
