from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from crossmod.baselines.network_alignment import align_species
from crossmod.evaluation.alignment import (
    alignment_table,
    pair_labels,
    recovery_by_method,
    subgraph_agreement,
)
from crossmod.inputs.findings import Findings
from crossmod.inputs.similarity import load_similarity
from crossmod.io.results import load_batches, read_tsv, write_tsv
from crossmod.job import logged
from crossmod.orthoclust.graph import Graph

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    inputs, outputs = snakemake.input, snakemake.output
    modules, graph = read_tsv(inputs.modules), Graph(**np.load(inputs.graph))
    ids = {str(name): pd.Index(own["gene"]) for name, own in modules.groupby("species", sort=False)}
    similarity = load_similarity(inputs.similarity, ids, "similarity", Findings())
    found = align_species(modules, graph.edges, graph.edge_weights, similarity)
    table = alignment_table(modules, found.pairs, found.scores, found.subgraphs)
    write_tsv(table, outputs.alignment)

    labels = modules["module"].to_numpy()
    summary = subgraph_agreement(pair_labels(found.pairs, found.subgraphs, len(labels)), labels)
    if inputs.metagenes:
        runs = load_batches(inputs.batches, snakemake.params.settings["runs"])["labels"]
        aligned = {"similarity alone": found.pairs_by_similarity, "IsoRank": found.pairs}
        recovery = recovery_by_method(
            read_tsv(inputs.metagenes), found.genes, aligned, runs, labels
        )
        summary = pd.concat([recovery, summary])
    write_tsv(summary, outputs.summary)
