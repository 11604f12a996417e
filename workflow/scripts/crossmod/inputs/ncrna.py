"""Non-coding RNAs: their expression, on the scale of their species' genes, and their classes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.transforms import choose_transform, library_sizes, transform
from crossmod.inputs.expression import MAX_MISSING_SHARE, MIN_SAMPLES, load_expression, without_gaps
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import match_ids, tidy_ids
from crossmod.io.expression import read_expression
from crossmod.io.table import names_any, read_table

CLASS = ["class", "biotype", "gene biotype", "type"]
UNCLASSIFIED = "unclassified"


def load_ncrna(
    study: Mapping[str, Any], species: str, findings: Findings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the logged ncRNAs in the samples shared with the genes, and their name and class."""
    own, source = study["species"][species], f"{species} ncrna_expression"
    # What there is to say of the genes' table is noted where it is loaded for the network.
    coding = load_expression(own["expression"], "none", None, source, Findings())
    ncrnas = _read(own["ncrna_expression"], source, findings)
    ncrnas = _in_samples(ncrnas, coding.columns, source, findings)
    ncrnas = without_gaps(ncrnas, "ncRNAs", source, findings)
    if ncrnas.empty:
        raise InputError(f"every ncRNA lacks over {MAX_MISSING_SHARE:.0%} of its values")

    values, scale = ncrnas.to_numpy(), own.get("transform", study["transform"])
    if scale == "auto":
        scale = choose_transform(coding.to_numpy())[0]
    findings.note(source, f"transform: {scale}", ncrnas.shape[1], "as for the species' genes")
    if scale == "log_cpm":
        sizes = library_sizes(np.maximum(coding.to_numpy(), 0))
        values, scale = values * 1e6 / sizes[coding.columns.isin(ncrnas.columns)], "log2"
    logged = pd.DataFrame(transform(values, scale), ncrnas.index, ncrnas.columns)

    described = pd.DataFrame({"name": logged.index, "class": UNCLASSIFIED}, logged.index)
    if "ncrna_classes" in own:
        described.update(_load_classes(own["ncrna_classes"], logged.index, species, findings))
    return logged, described


def _read(path: str, source: str, findings: Findings) -> pd.DataFrame:
    ncrnas, ignored = read_expression(path)
    findings.note(source, "ncRNAs read", len(ncrnas), Path(path).name)
    findings.note_each(source, "columns that are not samples", ignored, "ignored")
    ids = pd.Index(tidy_ids(pd.Series(ncrnas.index, dtype=str), source, findings))
    if ids.has_duplicates:
        raise InputError(f"{path}: repeats {examples(ids[ids.duplicated()])}. Keep one row each.")
    return ncrnas.set_axis(ids, axis=0)


def _in_samples(
    ncrnas: pd.DataFrame, samples: pd.Index, source: str, findings: Findings
) -> pd.DataFrame:
    for names in (ncrnas.columns, samples):
        if names.has_duplicates:
            raise InputError(
                f"samples are matched by name, but {examples(names[names.duplicated()])} "
                "occurs twice in a table. Give each sample its own name."
            )
    shared = samples[samples.isin(ncrnas.columns)]
    if len(shared) < MIN_SAMPLES:
        raise InputError(
            f"shares {len(shared)} samples with the genes' table, and correlations need at least "
            f"{MIN_SAMPLES}. It has {examples(ncrnas.columns)}; the genes' table has "
            f"{examples(samples)}. Name the samples alike."
        )
    unshared = samples.symmetric_difference(ncrnas.columns)
    findings.note_each(source, "samples in only one table", unshared, "not used for the ncRNAs")
    return ncrnas[shared]


def _load_classes(path: str, ncrnas: pd.Index, species: str, findings: Findings) -> pd.DataFrame:
    table = read_table(path, is_header=names_any(*CLASS))
    kind, name = table.position(*CLASS), table.position("name", "symbol", "gene name")
    if kind is None:
        raise InputError(f"{path}: expected the columns gene and class, not {table.header[:6]}")
    ids = table.cells[table.position("gene") or 0]
    genes = match_ids(ids, ncrnas, f"{species} ncrna_classes", findings, of=f"{species}'s ncRNAs")
    names = genes if name is None else table.cells[name]
    classes = pd.DataFrame({"gene": genes, "name": names, "class": table.cells[kind]})
    return classes.dropna(subset="gene").drop_duplicates("gene").set_index("gene")
