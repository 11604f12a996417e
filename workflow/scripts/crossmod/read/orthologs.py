"""Ortholog tables from any tool: the genes of a row, or of rows with one key, are orthologs."""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from crossmod.errors import InputError, examples, naming
from crossmod.expression.sheet import name_key
from crossmod.model import OWN_IDS, Findings, Genome
from crossmod.read.authors import coupled_genes, is_coupling
from crossmod.read.gene_map import best_kind, ids_of, measured_ids
from crossmod.read.ids import LEAST_MATCH, spellings_in
from crossmod.read.tokens import Rows, read_rows

MAX_PAIRS_IN_GROUP = 1_000_000
MAX_PAIRS = 50_000_000
# Above this share of ids in common, two species cannot be told apart by their ids.
MOST_SHARED_IDS = 0.3
KEY = "Set `ortholog_column` under each species to the name of its column."


def load_orthologs(
    path: str | Path,
    genomes: Mapping[str, Genome],
    source: str,
    findings: Findings,
    columns: Mapping[str, str] | None = None,
) -> list[pd.DataFrame]:
    """Give a two-column frame of measured genes for each pair of species that the file links.

    `columns` names the column of a species, where its own name and its ids leave a doubt.
    """
    rows = read_rows(path)
    if is_coupling(rows):
        findings.note(source, "a coupling file", 1, "the study's kappa is used, not the file's")
        rows = coupled_genes(rows, list(genomes))
    tokens = rows.tokens(pd.Index(pd.concat([own.kinds[OWN_IDS] for own in genomes.values()])))
    findings.note(source, "rows read", tokens["line"].nunique(), rows.path.name)
    members = {}
    for species, own in _tokens_by_species(rows, tokens, genomes, columns or {}).items():
        if own.empty:
            raise InputError(f"{path}: has no ids to match with the genes of {species}")
        titles = rows.header(own["line"].min())
        used = np.unique(own["column"])
        detail = examples(titles[at] if at < len(titles) else at + 1 for at in used)
        findings.note(source, f"column of {species}", used[0] + 1, detail)
        with naming(species):
            genes = measured_ids(own["text"], genomes[species], f"{source} {species}", findings)
        members[species] = pd.DataFrame(
            {"group": own["line"][genes.index], species: genes, f"{species} token": genes.index}
        )
    if len(members) < 2:
        wanted = "; ".join(f"{name}: {examples(own.genes, 3)}" for name, own in genomes.items())
        raise InputError(
            f"{path}: fewer than two species have their ids in it. It holds "
            f"{examples(tokens['text'][tokens['line'] == tokens['line'].max()], 8)}, and the "
            f"species have {wanted}. Use one kind of id in both, or give each species a "
            "`gene_map`."
        )
    members = _grouped_by_key(members, rows, source, findings)
    pairs = []
    for first, second in combinations(members, 2):
        _refuse_oversize(rows.path, members[first]["group"], members[second]["group"])
        linked = members[first].merge(members[second], on="group")
        # A symbol that both species have is no ortholog of itself.
        linked = linked[linked[f"{first} token"] != linked[f"{second} token"]]
        pairs.append(linked[[first, second]].drop_duplicates().reset_index(drop=True))
        findings.note(source, f"pairs of {first} and {second}", len(pairs[-1]))
    if not any(map(len, pairs)):
        raise InputError(f"{path}: no row links genes that are in the data of both species")
    return pairs


def _tokens_by_species(
    rows: Rows, tokens: pd.DataFrame, genomes: Mapping[str, Genome], columns: Mapping[str, str]
) -> dict[str, pd.DataFrame]:
    """Give the tokens of the columns that are named after a species, or else hold its ids."""
    named = {name: at for name in genomes if (at := rows.column_named(columns.get(name, name)))}
    # A long table names a species in its rows, not above them.
    named = {
        name: at
        for name, at in named.items()
        if name in columns or (tokens["text"].str.casefold() == name.casefold()).sum() <= 1
    }
    found = {
        name: tokens[(tokens["column"] == column) & (tokens["line"] > line)]
        for name, (line, column) in named.items()
    }
    free = tokens[~tokens["column"].isin([column for _, column in named.values()])]
    hits = {name: _known_tokens(free, own) for name, own in genomes.items() if name not in named}
    hits = {
        name: own
        for name, own in hits.items()
        if own["text"].nunique()
        >= LEAST_MATCH * min(len(genomes[name].genes), tokens["line"].nunique())
    }
    for name, own in hits.items():
        others = [other for rival, other in hits.items() if rival != name]
        if any(own.index.isin(other.index).mean() > MOST_SHARED_IDS for other in others):
            own = _titled(own, name, rows, hits)
        everyone = free[free["column"].isin(own["column"])]
        # Where a column mixes species, the others' ids are not this one's failures to match.
        found[name] = everyone[
            everyone.index.isin(own.index)
            | ~everyone.index.isin([at for other in others for at in other.index])
        ]
        found[name] = found[name][found[name]["line"] >= own["line"].min()]
    return {name: found[name] for name in genomes if name in found}


def _known_tokens(tokens: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    kind = best_kind(genome, [tokens["text"]])
    known = ids_of(genome, kind)
    by_column = [
        own[own["text"].isin(spellings_in(known, own["text"]))]
        for _, own in tokens.groupby(tokens["column"].clip(upper=20))
    ]
    own = pd.concat([tokens[:0], *by_column])
    exact = own[own["text"].isin(known)]
    if exact["text"].str.casefold().nunique() > 0.8 * own["text"].str.casefold().nunique():
        own = own[own["text"].isin(known) | ~own["text"].str.casefold().isin(known.str.casefold())]
    if len(own) and own["text"].str.isdigit().mean() > 0.5:
        # Scores and group numbers match numeric ids by chance, but far less often.
        counts = own.groupby("column")["text"].nunique()
        counts = counts[counts > counts.max() / 2]
        shares = counts / tokens.groupby("column")["text"].nunique()[counts.index]
        own = own[own["column"].isin(shares.index[shares > 0.8 * shares.max()])]
    return own


def _titled(
    own: pd.DataFrame, species: str, rows: Rows, hits: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    """Choose a column for a species that shares its ids, by its title or by elimination."""
    titles = [name_key(title) for title in rows.header(own["line"].min())]
    owners = {
        at: name for name in hits for at, title in enumerate(titles) if name_key(name) in title
    }
    counts = own.groupby("column")["text"].nunique()
    fitting = counts.index[counts > counts.max() / 2]
    chosen = [at for at in fitting if owners.get(at) == species] or [
        at for at in fitting if at not in owners
    ]
    if len(chosen) != 1:
        raise InputError(
            f"{rows.path}: cannot tell from the ids which column holds {species}. {KEY}"
        )
    return own[own["column"] == chosen[0]]


def _grouped_by_key(
    members: dict[str, pd.DataFrame], rows: Rows, source: str, findings: Findings
) -> dict[str, pd.DataFrame]:
    """In a table with a row for each gene, find the column whose values join the species."""

    def linking(groups: list[pd.Series]) -> int:
        return int((pd.concat([own.drop_duplicates() for own in groups]).value_counts() > 1).sum())

    lines = [own["group"] for own in members.values()]
    if linking(lines) > 0.1 * min(own.nunique() for own in lines):
        return members
    keys = {at: own.set_index("line")["text"] for at, own in rows.cells.groupby("column")}
    best = max(keys, key=lambda at: linking([own.map(keys[at]) for own in lines]))
    groups = [own.map(keys[best]) for own in lines]
    if linking(groups) <= max(linking(lines), 0.1 * min(own.nunique() for own in lines)):
        return members
    findings.note(source, "a row for each gene", best + 1, "grouped by this column", check=True)
    return {
        name: own.assign(group=keys).dropna()
        for (name, own), keys in zip(members.items(), groups, strict=True)
    }


def _refuse_oversize(path: Path, first: pd.Series, second: pd.Series) -> None:
    pairs = (first.value_counts() * second.value_counts()).fillna(0)
    if pairs.max() > MAX_PAIRS_IN_GROUP or pairs.sum() > MAX_PAIRS:
        raise InputError(
            f"{path}, line {pairs.idxmax()}: this group makes {pairs.max():,.0f} pairs and the "
            f"file {pairs.sum():,.0f}; the limits are {MAX_PAIRS_IN_GROUP:,} and {MAX_PAIRS:,}. "
            "Remove the largest groups."
        )
