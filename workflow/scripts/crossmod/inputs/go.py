"""GO annotation of a study's genes."""

from pathlib import Path

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import count_known, match_ids
from crossmod.io.gaf import read_go_annotation
from crossmod.io.obo import Ontology

EXPERIMENTAL = ["EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"]


def load_go(
    path: str, ontology: Ontology, genes: pd.Index, source: str, findings: Findings, *, of: str
) -> pd.DataFrame:
    """Give gene, term and whether the evidence is experimental, for `genes`."""
    return match_go(read_go_annotation(path), path, ontology, genes, source, findings, of=of)


def match_go(
    annotation: pd.DataFrame,
    path: str,
    ontology: Ontology,
    genes: pd.Index,
    source: str,
    findings: Findings,
    *,
    of: str,
) -> pd.DataFrame:
    """Do as `load_go`, with the `annotation` that was read from `path`."""
    findings.note(source, "annotations read", len(annotation), Path(path).name)
    terms = annotation["term"].map(ontology.current)
    unknown = annotation["term"][terms.isna()].unique()
    if terms.count() < len(terms) / 2:
        raise InputError(f"{path}: most terms are not in the ontology: {examples(unknown)}")
    findings.note_each(
        source, "terms that are obsolete or newer than the ontology", unknown, "left out"
    )
    ids = match_ids(_best_ids(annotation, genes), genes, source, findings, of=of)
    known = pd.DataFrame({"gene": ids, "term": terms})
    return known.join(annotation["evidence"].isin(EXPERIMENTAL).rename("experimental")).dropna()


def _best_ids(annotation: pd.DataFrame, genes: pd.Index) -> pd.Series:
    """Choose among a GAF's database ids, symbols and synonyms the kind that the study uses."""
    kinds = [annotation[kind] for kind in ("gene", "symbol") if kind in annotation]
    if "synonyms" in annotation:
        synonyms = annotation["synonyms"].drop_duplicates().str.split("|").explode()
        first_known = synonyms[synonyms.isin(genes)].groupby(level=0).first()
        lookup = pd.Series(first_known.to_numpy(), annotation["synonyms"][first_known.index])
        kinds.append(annotation["synonyms"].map(lookup).astype(str))
    return max(kinds, key=lambda ids: count_known(ids, genes))
