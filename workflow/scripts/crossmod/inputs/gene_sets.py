"""A study's collections of gene sets, over its measured genes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from crossmod.errors import InputError
from crossmod.inputs.findings import Findings
from crossmod.inputs.gene_map import GeneMap, load_gene_map
from crossmod.inputs.go import match_go
from crossmod.inputs.ids import match_ids
from crossmod.io.gaf import read_go_annotation
from crossmod.io.gmt import read_gmt
from crossmod.io.obo import Ontology, read_ontology


class Collection(NamedTuple):
    genes: pd.Series  # the gene of each measured id in the background
    members: pd.DataFrame  # gene, term
    terms: pd.DataFrame  # term, name
    parents: pd.DataFrame  # term, parent: a term's genes belong to its parent too


def read_collections(study: Mapping[str, Any], measured: pd.Index) -> dict[str, Collection]:
    """Read the collections of a study, or raise their problems."""
    with Findings() as findings:
        ontology = read_ontology(study["ontology"]) if "go" in study else None
        gene_map = load_gene_map(study.get("gene_map"), measured, findings)
        return load_collections(study, gene_map, ontology, findings)


def load_collections(
    study: Mapping[str, Any], gene_map: GeneMap, ontology: Ontology | None, findings: Findings
) -> dict[str, Collection]:
    """Read `go` and each of `gene_sets`. The problems of single files are left in `findings`."""
    collections = {}
    if "go" in study and ontology:
        with findings.checking("go"):
            collections["go"] = _load_go(study["go"], ontology, gene_map, findings)
    for name, path in study.get("gene_sets", {}).items():
        with findings.checking(source := f"gene_sets {name}"):
            if name == "go" and "go" in study:
                raise InputError("the study's `go` has this name already. Choose another.")
            collections[name] = _load_gmt(path, gene_map, source, findings)
    return collections


def _load_go(path: str, ontology: Ontology, gene_map: GeneMap, findings: Findings) -> Collection:
    listed = read_go_annotation(path)
    kind = gene_map.best_kind([listed[column] for column in ("gene", "symbol") if column in listed])
    annotation = match_go(listed, path, ontology, gene_map.ids(kind), "go", findings, of=kind)
    genes, members = _by_gene(annotation, gene_map, kind, "go", findings)
    return Collection(genes, members, ontology.terms[["term", "name"]], ontology.parents)


def _load_gmt(path: str, gene_map: GeneMap, source: str, findings: Findings) -> Collection:
    sets = read_gmt(path)
    terms = sets[["term", "name"]].drop_duplicates("term")
    findings.note(source, "gene sets read", len(terms))
    kind = gene_map.best_kind([sets["gene"]])
    matched = match_ids(sets["gene"], gene_map.ids(kind), source, findings, of=kind)
    genes, members = _by_gene(sets.assign(gene=matched), gene_map, kind, source, findings)
    return Collection(genes, members, terms, pd.DataFrame(columns=["term", "parent"], dtype=str))


def _by_gene(
    annotation: pd.DataFrame, gene_map: GeneMap, kind: str, source: str, findings: Findings
) -> tuple[pd.Series, pd.DataFrame]:
    genes = gene_map.genes(kind)
    gene_of = gene_map.by_id(kind, genes)
    members = annotation[["gene", "term"]].assign(gene=annotation["gene"].map(gene_of)).dropna()
    findings.note(
        source, "genes in the background", genes.nunique(), f"from {len(genes):,} measured ids"
    )
    findings.note(source, "genes in some set", members["gene"].nunique())
    return genes, members
