"""Regulators and their targets."""

from pathlib import Path

import pandas as pd

from crossmod.errors import InputError
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import match_ids
from crossmod.io.gmt import read_gmt
from crossmod.io.table import names_any, read_table

REGULATOR = ["regulator", "tf", "transcription factor", "source"]
TARGET = ["target", "target gene", "gene"]


def load_regulators(path: str, genes: pd.Index, species: str, findings: Findings) -> pd.DataFrame:
    """Give each pair of a regulator and a target among `genes` once."""
    source = f"{species} regulators"
    edges = _read_sets(path) if ".gmt" in Path(path.lower()).suffixes else _read_pairs(path)
    findings.note(source, "pairs read", len(edges), Path(path).name)
    edges["target"] = match_ids(edges["target"], genes, source, findings, of=species)
    edges = edges.dropna().drop_duplicates(ignore_index=True)
    findings.note(source, "regulators kept", edges["regulator"].nunique())
    return edges


def _read_sets(path: str) -> pd.DataFrame:
    sets = read_gmt(path)
    return pd.DataFrame({"regulator": sets["term"], "target": sets["gene"]})


def _read_pairs(path: str) -> pd.DataFrame:
    table = read_table(path, is_header=names_any(*REGULATOR, *TARGET, at_least=2), pairs=True)
    regulator, target = table.position(*REGULATOR), table.position(*TARGET)
    if regulator is None or target is None:
        raise InputError(
            f"{path}: expected the columns regulator and target, but found {table.header[:6]}. "
            "Add that header, or end the name of a GMT file in .gmt."
        )
    return pd.DataFrame({"regulator": table.cells[regulator], "target": table.cells[target]})
