"""Translate WormBase and FlyBase ids into the gene names of the OrthoClust authors' networks."""

import pandas as pd

from crossmod.papers.data.lookups import combined, read_columns, read_named_columns, unambiguous
from crossmod.papers.data.worm_fly import read_database_ids


def read_worm_ids(path: str) -> pd.DataFrame:
    return read_columns(path, ["taxon", "id", "name", "sequence"], ",")


def by_entrez(ensembl_genes: str, names: pd.Series) -> pd.Series:
    """Turn a lookup by WormBase or FlyBase id into one by Entrez id."""
    genes = read_named_columns(ensembl_genes)
    return unambiguous(genes["entrez"], genes["gene"].map(names))


def worm_names(worm_fly_networks: str, worm_ids: str) -> pd.Series:
    """Look up the authors' name by WBGene id or by sequence name."""
    authors = read_database_ids(worm_fly_networks, "worm")
    names = authors.index.to_series()
    known = read_worm_ids(worm_ids)
    by_sequence = unambiguous(known["sequence"], known["id"])
    by_id = combined(unambiguous(authors, names), unambiguous(names.map(by_sequence), names))
    return combined(names, by_id, by_sequence.map(by_id))


def fly_names(worm_fly_networks: str, fly_ids: str) -> pd.Series:
    """Look up the authors' name by FBgn id, current or secondary, or by CG number."""
    authors = read_database_ids(worm_fly_networks, "fly")
    names = authors.index.to_series()
    known = read_columns(fly_ids, ["symbol", "organism", "id", "old_ids", "number", "old_numbers"])
    known = known[known["organism"] == "Dmel"]
    aliases = [known[column].str.split(",").explode() for column in ("old_ids", "old_numbers")]
    current = combined(
        *(unambiguous(known[column], known["id"]) for column in ("id", "number")),
        *(unambiguous(alias, known["id"][alias.index]) for alias in aliases),
    )
    by_symbol = combined(unambiguous(known["symbol"], known["id"]), current)
    ids = authors.map(current).fillna(names.map(by_symbol))
    by_id = combined(unambiguous(authors, names), unambiguous(ids, names))
    return combined(by_id, current.map(by_id))
