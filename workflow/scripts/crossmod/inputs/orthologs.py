"""Ortholog tables: pairs, Ensembl BioMart exports, and OrthoFinder's groups and pairwise files."""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import LEAST_MATCH, count_known, match_ids
from crossmod.io.authors import coupled_genes, is_coupling
from crossmod.io.table import Table, name_key, names_any, read_table

MAX_PAIRS_IN_GROUP = 1_000_000
MAX_PAIRS = 50_000_000


def load_orthologs(
    path: str | Path, genes: Mapping[str, pd.Index], source: str, findings: Findings
) -> list[pd.DataFrame]:
    """Give a two-column frame of known genes for each pair of species that the file links."""
    table = read_table(path, is_header=names_any(*genes, "Orthogroup", at_least=2), pairs=True)
    if is_coupling(table):
        findings.note(source, "a coupling file", 1, "the study's kappa is used, not the file's")
        table = coupled_genes(table, list(genes))
    columns = _species_columns(table, genes)
    header = pd.Series(table.header)
    is_named = any(table.position(species) is not None for species in columns)
    if not is_named and all(count_known(header[[at]], genes[name]) for name, at in columns.items()):
        table = table.without_header()
    findings.note(source, "rows read", len(table.cells), table.path.name)
    members = {}
    for species, position in columns.items():
        ids = _listed_genes(table.cells[position], genes[species])
        findings.note(source, f"column of {species}", position + 1, table.header[position])
        members[species] = match_ids(ids, genes[species], source, findings, of=species).dropna()

    pairs = []
    for first, second in combinations(members, 2):
        _refuse_oversize(table.path, members[first], members[second])
        linked = members[first].to_frame(first).join(members[second].rename(second), how="inner")
        pairs.append(linked.drop_duplicates().reset_index(drop=True))
        findings.note(source, f"pairs of {first} and {second}", len(pairs[-1]))
    if not any(map(len, pairs)):
        raise InputError(f"{path}: no row links genes that are in the data of both species")
    return pairs


def _listed_genes(column: pd.Series, known: pd.Index) -> pd.Series:
    """Give one gene per entry, indexed by line; a cell may list several."""
    cells = column.dropna()
    whole = cells.isin(known)
    return pd.concat([cells[whole], cells[~whole].str.split(r"\s*[,;]\s*").explode()]).astype(str)


def _species_columns(table: Table, genes: Mapping[str, pd.Index]) -> dict[str, int]:
    """Find each species' column by its name in the header or, failing that, by its ids."""
    named = {name: at for name in genes if (at := table.position(name)) is not None}
    everyone = pd.Index(pd.concat(map(pd.Series, genes.values())))
    listed = {
        at: _listed_genes(table.cells[at], everyone)
        for at in table.cells
        if len(named) < len(genes) and at not in named.values()
    }
    fitting = {
        name: _fitting_columns(table, listed, name, genes[name])
        for name in genes
        if name not in named
    }
    columns = dict(named)
    # Species may share symbols, so those with fewest columns to choose from go first.
    for species in sorted(fitting, key=lambda name: len(fitting[name])):
        free = [at for at in fitting[species] if at not in columns.values()]
        if len(free) > 1 or (fitting[species] and not free):
            raise InputError(
                f"{table.path}: cannot tell from the ids which column holds {species}. "
                f"Name the columns {table.header} after the species: {examples(genes, 99)}. "
                "If each pair is listed in both directions, keep the rows of one."
            )
        if free:
            columns[species] = free[0]
    if len(columns) < 2:
        seen = [
            f"{name!r}: {examples(table.cells[at].dropna(), 3)}"
            for at, name in enumerate(table.header[:8])
        ]
        wanted = [f"{name}: {examples(ids, 3)}" for name, ids in genes.items()]
        raise InputError(
            f"{table.path}: fewer than two columns match a species by name or by ids.\n"
            f"  Its columns hold {'; '.join(seen)}.\n  The species have {'; '.join(wanted)}."
        )
    return {species: columns[species] for species in genes if species in columns}


def _fitting_columns(
    table: Table, listed: Mapping[int, pd.Series], species: str, known: pd.Index
) -> list[int]:
    """Give the columns that hold a species' ids, preferring its name and then its letter case."""
    hits = {at: count_known(ids, known) for at, ids in listed.items()}
    best = max(hits.values(), default=0)
    if best < LEAST_MATCH * min(len(table.cells), len(known)):
        return []
    fitting = [at for at in hits if hits[at] > best / 2]
    titled = [at for at in fitting if name_key(table.header[at]).startswith(name_key(species))]
    alike = [at for at in fitting if known.isin(listed[at]).sum() > hits[at] / 2]
    return titled or alike or fitting


def _refuse_oversize(path: Path, first: pd.Series, second: pd.Series) -> None:
    pairs = (first.index.value_counts() * second.index.value_counts()).fillna(0)
    if pairs.max() > MAX_PAIRS_IN_GROUP or pairs.sum() > MAX_PAIRS:
        raise InputError(
            f"{path}, line {pairs.idxmax()}: this group makes {pairs.max():,.0f} pairs and the "
            f"file {pairs.sum():,.0f}; the limits are {MAX_PAIRS_IN_GROUP:,} and {MAX_PAIRS:,}. "
            "Remove the largest groups."
        )
