from typing import TYPE_CHECKING

import pandas as pd
from scipy import sparse

from crossmod.annotation.ontology import propagate
from crossmod.inputs.findings import Findings
from crossmod.inputs.go import load_go
from crossmod.io.obo import read_ontology
from crossmod.io.results import read_tsv, write_tsv
from crossmod.job import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    genes, ontology = read_tsv(snakemake.input.genes), read_ontology(snakemake.input.ontology)
    annotations = {}
    for name, species in snakemake.params.study["species"].items():
        if path := species.get("go"):
            own = pd.Index(genes["gene"][genes["species"] == name])
            annotations[name] = load_go(path, ontology, own, f"{name} go", Findings(), of=name)
    go = propagate(genes, annotations, ontology.terms, ontology.parents)
    sparse.save_npz(snakemake.output.annotated, go.annotated, compressed=False)
    sparse.save_npz(snakemake.output.ancestors, go.ancestors, compressed=False)
    write_tsv(go.terms, snakemake.output.terms)
