"""Non-coding RNAs: their expression, on the scale of the genes, and their classes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.transforms import transform
from crossmod.model import Dataset, Findings
from crossmod.read.cleaning import MAX_MISSING_SHARE, MIN_SAMPLES, without_gaps
from crossmod.read.ids import match_ids, tidy_ids
from crossmod.read.matrix import read_expression
from crossmod.read.table import names_any, read_table

CLASS = ["class", "biotype", "gene biotype", "type"]
UNCLASSIFIED = "unclassified"


def load_ncrna(
    settings: Mapping[str, Any], dataset: Dataset, genome: str, source: str, findings: Findings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the logged ncRNAs in the samples shared with the genes, and their name and class."""
    groups = dataset.groups_of(genome)
    if not groups or not dataset.scales:
        raise InputError("needs the expression of the genes")
    samples = pd.Index([sample for name in groups for sample in dataset.matrices[name]])
    path = settings["ncrna_expression"]
    ncrnas = read_expression(
        path, lambda names: np.flatnonzero(pd.Index(names).isin(samples)).tolist()
    ).values
    findings.note(source, "ncRNAs read", len(ncrnas), Path(path).name)
    ids = pd.Index(tidy_ids(pd.Series(ncrnas.index, dtype=str), source, findings))
    if ids.has_duplicates:
        raise InputError(f"{path}: repeats {examples(ids[ids.duplicated()])}. Keep one row each.")
    ncrnas = without_gaps(
        _in_samples(ncrnas.set_axis(ids), samples, source, findings), "ncRNAs", source, findings
    )
    if ncrnas.empty:
        raise InputError(f"every ncRNA lacks over {MAX_MISSING_SHARE:.0%} of its values")

    scale, sizes = dataset.scales[groups[0]]
    if sizes is not None:
        sizes = np.hstack([np.asarray(dataset.scales[name].library_sizes) for name in groups])
        sizes = sizes[samples.isin(ncrnas.columns)]
    findings.note(source, f"transform: {scale}", ncrnas.shape[1], "as for the genes")
    logged = pd.DataFrame(transform(ncrnas.to_numpy(), scale, sizes), ncrnas.index, ncrnas.columns)
    described = pd.DataFrame({"name": logged.index, "class": UNCLASSIFIED}, logged.index)
    if "ncrna_classes" in settings:
        described.update(
            _load_classes(settings["ncrna_classes"], logged.index, genome or "the study", findings)
        )
    return logged, described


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
