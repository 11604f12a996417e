"""A user's own modules: a table of module and gene, such as WGCNA's colours, or a GMT file."""

import re
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.sheet import name_key
from crossmod.frames import stack
from crossmod.model import Dataset, Findings
from crossmod.read.gene_map import best_kind, ids_of, measured_ids
from crossmod.read.gmt import read_gmt
from crossmod.read.ids import count_known
from crossmod.read.layout import MISSING
from crossmod.read.table import Table, read_table

MODULE = re.compile(r".*(module|colou?r|cluster|label|pathway|geneset).*|set|term|group")
# WGCNA's names for the genes that are in no module.
NO_MODULE = ["0", "grey", "gray", "megrey", "m0"]
LEAST_GENES = 3


def load_modules(
    path: str, dataset: Dataset, findings: Findings, column: str | None = None
) -> pd.DataFrame:
    """Give module (from 1, by falling size), name, genome and gene."""
    species = None
    if ".gmt" in Path(path.lower()).suffixes:
        sets = read_gmt(path)
        names, spellings = sets["term"], [sets["gene"]]
    else:
        table = read_table(path, pairs=False)
        names, spellings = _names_and_ids(table, column)
        if (at := table.position("species")) is not None:
            species = table.cells[at].str.casefold()
    found, problems = {}, []
    for name, genome in dataset.genomes.items():
        is_own = (
            names.notna()
            if species is None or not dataset.across_species
            else species == name.casefold()
        )
        ids = max(
            spellings, key=lambda ids: count_known(ids, ids_of(genome, best_kind(genome, [ids])))
        )
        try:
            genes = measured_ids(ids[is_own], genome, f"{name} modules".strip(), findings)
        except InputError as error:
            problems.append(str(error))
        else:
            found[name] = pd.DataFrame(
                {"name": names[genes.index].to_numpy(), "gene": genes.to_numpy()}
            )
    if not found:
        raise InputError(f"{path}: {problems[0]}")
    members = stack(found, "genome").dropna().drop_duplicates()
    members = members[~members["name"].str.casefold().isin(NO_MODULE)]
    sizes = members["name"].value_counts(sort=False)
    small = sizes.index[sizes < LEAST_GENES]
    findings.note_each(
        "modules", f"modules of under {LEAST_GENES} measured genes", small, "left out", check=True
    )
    if len(small) == len(sizes):
        raise InputError(f"{path}: no module has {LEAST_GENES} measured genes")
    findings.note("modules", "modules read", len(sizes) - len(small), Path(path).name)
    return numbered_by_size(members[~members["name"].isin(small)])


def numbered_by_size(members: pd.DataFrame) -> pd.DataFrame:
    sizes = members["name"].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    return members.assign(module=sizes.index.get_indexer(members["name"]) + 1).sort_values(
        ["module", "gene"], ignore_index=True
    )


def _names_and_ids(table: Table, column: str | None) -> tuple[pd.Series, list[pd.Series]]:
    """The module's column is named as one, or else repeats its values most."""
    titled = [at for at, name in enumerate(table.header) if MODULE.fullmatch(name_key(name))]
    if column:
        if (at := table.position(column)) is None:
            raise InputError(f"{table.path}: has no column {column!r}, which `module_column` names")
        titled = [at]
    cells = (
        table.cells
        if titled or table.position("gene") is not None
        else table.without_header().cells
    )
    if not titled and len(table.header) > 2:
        raise InputError(
            f"{table.path}: cannot tell which of {examples(table.header)} holds the modules. Set "
            "`module_column`."
        )
    at = min(titled or cells, key=lambda at: cells[at].nunique())
    names = cells[at].mask(cells[at].isin(MISSING))
    # Names that differ only in letter case are one module.
    return names.groupby(names.str.casefold()).transform("first"), [
        cells[other] for other in cells if other != at
    ][:8]
