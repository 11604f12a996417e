from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from crossmod.evaluation.kappa import best_kappa, go_scorer, network_scorer, pair_scorer, scan_kappa
from crossmod.io.results import load_batches, read_tsv, write_tsv
from crossmod.job import logged
from crossmod.orthoclust.consensus import consensus
from crossmod.orthoclust.cost import species_modularity
from crossmod.orthoclust.graph import Graph

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    inputs, settings = snakemake.input, snakemake.params.settings
    graph, species = Graph(**np.load(inputs.graph)), read_tsv(inputs.genes)["species"].unique()
    scorers = [
        network_scorer(species, partial(species_modularity, graph, signed=settings["signed"])),
        pair_scorer(graph.orthologs, read_tsv(inputs.metagenes) if inputs.metagenes else None),
    ]
    if inputs.go:
        scorers.append(go_scorer(sparse.load_npz(inputs.go)))

    batches = np.reshape(list(inputs.batches), (len(settings["kappas"]), -1))
    runs = (load_batches(paths, settings["runs"])["labels"] for paths in batches)
    agree = partial(consensus, threshold=settings["threshold"], min_size=settings["min_size"])
    scan = scan_kappa(settings["kappas"], runs, lambda labels: agree(labels)[0], scorers)
    write_tsv(scan, snakemake.output.kappa_scan)
    Path(snakemake.output.best).write_text(f"{best_kappa(scan)}\n")
