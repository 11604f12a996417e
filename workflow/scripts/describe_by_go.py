from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from crossmod.annotation.ontology import GeneOntology
from crossmod.annotation.representative_terms import keywords, shared_terms
from crossmod.annotation.similarity import gene_vectors
from crossmod.annotation.species_terms import enrich_by_species, term_overlaps
from crossmod.evaluation.go_separation import go_separation, ortholog_shares
from crossmod.io.results import read_tsv, write_tsv
from crossmod.job import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    inputs, outputs = snakemake.input, snakemake.output
    go = GeneOntology(
        sparse.load_npz(inputs.annotated), sparse.load_npz(inputs.ancestors), read_tsv(inputs.terms)
    )
    modules = read_tsv(inputs.modules)
    enrichment = enrich_by_species(modules, go)
    overlaps = term_overlaps(enrichment, modules, go)
    write_tsv(enrichment, outputs.go_enrichment)
    write_tsv(overlaps, outputs.term_overlaps)
    write_tsv(shared_terms(enrichment, overlaps, go), outputs.shared_terms)
    write_tsv(keywords(enrichment, go), outputs.keywords)

    labels, orthologs = modules["module"].to_numpy(), np.load(inputs.graph)["orthologs"]
    similarity, tests = go_separation(gene_vectors(go.annotated), labels, orthologs)
    write_tsv(similarity, outputs.go_similarity)
    write_tsv(tests, outputs.go_separation)
    write_tsv(ortholog_shares(labels, orthologs), outputs.ortholog_shares)
