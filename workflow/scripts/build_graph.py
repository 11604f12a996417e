from typing import TYPE_CHECKING

import numpy as np

from crossmod.expression.sheet import subject_codes
from crossmod.frames import stack
from crossmod.job import logged
from crossmod.orthoclust.multilayer import build_multilayer
from crossmod.orthoclust.network import build_network
from crossmod.store import load, write_tsv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    dataset, study = load(snakemake.input[0]), snakemake.params.study
    genes = {name: genome.genes for name, genome in dataset.genomes.items()}
    networks = {
        name: dataset.networks[name]
        if name in dataset.networks
        else build_network(
            dataset.adjusted[name][dataset.adjusted[name].index.isin(genes[name])],
            study["neighbors"],
            mode=study["mode"],
            subjects=subject_codes(dataset.sheets[name]),
            threads=snakemake.threads,
        )
        for name in genes
    }
    _, graph = build_multilayer(networks, dataset.orthologs, genes=genes)
    np.savez(snakemake.output.graph, **graph._asdict())
    write_tsv(dataset.with_symbols(stack(networks, "species")), snakemake.output.networks)
