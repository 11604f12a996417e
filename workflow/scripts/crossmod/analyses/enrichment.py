"""The GO terms and other gene sets that each module holds more of than chance would give it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, names_under, read_each
from crossmod.defaults import Options, settings_of
from crossmod.errors import InputError, examples
from crossmod.frames import stack
from crossmod.model import Dataset, Findings, Genome
from crossmod.read.gene_map import match_genes
from crossmod.read.gmt import read_gmt
from crossmod.read.go import read_go_annotation
from crossmod.report.wording import counted, term_text
from crossmod.sets.gene_sets import POOLED, GeneSets

ANALYSIS = Analysis(
    "Function",
    when=lambda study: study.has("go", "gene_sets"),
    methods=(
        "Enrichment for gene sets was tested with the hypergeometric distribution, at a false "
        "discovery rate of 5% within each module and collection (Benjamini and Hochberg 1995)."
    ),
    tables={
        "enrichment": Result(
            "Gene-set enrichment",
            "Gene sets at a false discovery rate of 5% within each module and collection.",
            {
                "collection": "`go`, or the collection's name in the study.",
                "term": "The id of the gene set.",
                "name": "What the gene set is.",
                "namespace": "The branch of the Gene Ontology.",
                "overlap": "Genes in both the module and the set.",
                "module_size": "The module's genes that could be in a set.",
                "term_size": "The set's genes that were measured.",
                "fold": "The overlap over what chance would give.",
                "bonferroni": "P times the number of sets tested.",
                "genes": "The genes in the overlap.",
                "functions": "The module's most enriched gene sets.",
            },
        ),
        "go_enrichment": Result(
            "GO enrichment", when=lambda study: study.across_species and study.has("go")
        ),
    },
)


def read(study: Options, dataset: Dataset, findings: Findings) -> dict[str, GeneSets]:
    collections, names = {}, names_under(study, "gene_sets")
    if study.has("go"):
        if "go" in names:
            raise InputError("gene_sets: the study's `go` has that name already. Choose another.")
        if go := _read_go(study, dataset, findings):
            collections["go"] = go
    for name in names:
        described: list[pd.DataFrame] = []

        def read_sets(
            path: str, genome: str, source: str, terms: list = described
        ) -> tuple[pd.DataFrame, pd.Series]:
            sets = read_gmt(path)
            findings.note(source, "gene sets read", sets["term"].nunique())
            matched = _matched(
                sets.assign(experimental=False),
                [sets["gene"]],
                dataset.genomes[genome],
                source,
                findings,
            )
            terms.append(sets[["term", "name"]])
            return matched

        if matched := read_each(study, dataset, findings, ["gene_sets", name], read_sets):
            collections[name] = GeneSets.of(
                matched, pd.concat(described).drop_duplicates("term", ignore_index=True)
            )
    return collections


def _read_go(study: Options, dataset: Dataset, findings: Findings) -> GeneSets | None:
    from crossmod.read.obo import Ontology  # goatools is slow to load

    ontology = Ontology(study["ontology"])

    def read_terms(path: str, genome: str, source: str) -> tuple[pd.DataFrame, pd.Series]:
        own = dataset.genomes[genome]
        listed, ids = read_go_annotation(path, own, settings_of(study, genome).get("go_column"))
        findings.note(source, "annotations read", len(listed), Path(path).name)
        terms = ontology.current(listed["term"])
        unknown = listed["term"][terms.isna()].unique()
        if terms.count() < len(terms) / 2:
            raise InputError(f"{path}: most terms are not in the ontology: {examples(unknown)}")
        findings.note_each(
            source, "terms that are obsolete or newer than the ontology", unknown, "left out"
        )
        return _matched(listed.assign(term=terms), ids, own, source, findings)

    matched = read_each(study, dataset, findings, ["go"], read_terms)
    used = {term for members, _ in matched.values() for term in members["term"].unique()}
    return GeneSets.of(matched, *ontology.above(used)) if used else None


def _matched(
    rows: pd.DataFrame, ids: list[pd.Series], genome: Genome, source: str, findings: Findings
) -> tuple[pd.DataFrame, pd.Series]:
    of_rows, genes = match_genes(ids, genome, source, findings)
    members = rows[["term", "experimental"]].assign(gene=of_rows).dropna()
    findings.note(
        source, "genes in the background", genes.nunique(), f"from {len(genes):,} measured ids"
    )
    findings.note(source, "genes in some set", members["gene"].nunique())
    return members, genes


def run(inputs: Inputs) -> dict[str, Any]:
    across_species = inputs.dataset.across_species
    table = enrich_collections(
        inputs.members, inputs.read("enrichment"), across_species=across_species
    )
    # The best of each collection, in the study's order, and then the second best.
    best = of_whole_modules(table).drop_duplicates(["module", "name"])
    best = (
        best.iloc[np.argsort(best.groupby(["module", "collection"]).cumcount(), kind="stable")]
        .groupby("module")
        .head(2)
    )
    functions = best["name"].map(term_text).groupby(best["module"]).agg("; ".join)
    modules = counted(len(inputs.table("module_summary")), "module")
    return {
        "enrichment": table,
        "go_enrichment": table[table["collection"] == "go"].drop(columns=["collection", "genes"]),
        "by_module": functions.to_frame("functions"),
        "findings": [f"{len(functions):,} of {modules} have an enriched gene set."],
    }


def enrich_collections(
    members: pd.DataFrame, collections: Mapping[str, GeneSets], *, across_species: bool
) -> pd.DataFrame:
    """Test each collection by itself. Across species, test each part and then the whole."""
    tables = {}
    for name, sets in collections.items():
        tables[name] = sets.enrich(members, sets.genomes)
        if across_species:
            parts = {genome: sets.enrich(members, [genome]) for genome in sets.genomes}
            tables[name] = stack(parts | {POOLED: tables[name]}, "species")
    return stack(tables, "collection")


def of_whole_modules(enrichment: pd.DataFrame) -> pd.DataFrame:
    return enrichment[enrichment["species"] == POOLED] if "species" in enrichment else enrichment


def go_footnote(study: Options) -> str:
    is_circular = study.get("kappa") == "auto" and study["mode"] == "paper"
    return "GO chose κ, so it is no independent check of these modules." * is_circular
