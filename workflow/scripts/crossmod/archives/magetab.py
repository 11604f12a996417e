"""MAGE-TAB, the format of ArrayExpress: sample descriptions (SDRF) and processed data."""

import csv
import io
import re
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError
from crossmod.expression.sheet import name_key
from crossmod.read.layout import MISSING, NUMBER
from crossmod.read.text import read_text

CHARACTERISTIC = re.compile(r"(characteristics?|factor\s*value)\s*\[(.+?)\]", re.IGNORECASE)
# By our name, the headers that give it, whatever their spacing; the first that is there wins.
FIELDS = {
    "sample": ["Hybridization Name", "Assay Name"],
    "title": ["Source Name"],
    "description": ["Description", "Comment [Sample_description]"],
    "array_design": ["Array Design REF"],
    "scan": ["Scan Name"],
    "raw_file": ["Array Data File"],
    "processed_file": ["Derived Array Data Matrix File", "Derived Array Data File"],
}
SIGNAL = re.compile(r"value|signal|intensity|rma|ratio", re.IGNORECASE)
NOT_SIGNAL = re.compile(r"p[\W_]?val|call|detection", re.IGNORECASE)


def read_sdrf(path: str | Path) -> pd.DataFrame:
    """Give a row per array: `FIELDS`, and each characteristic or factor under its own name.

    Where an array has several rows, as with two colours, or a characteristic has several columns,
    differing values are joined by `; `.
    """
    header, *rows = _rows(path)
    keys = list(map(name_key, header))
    positions = {}
    for field, spellings in FIELDS.items():
        if found := [keys.index(key) for key in map(name_key, spellings) if key in keys]:
            positions[field] = found[0]
    if "sample" not in positions or not rows:
        raise InputError(
            f"{path}: expected rows under one of {FIELDS['sample']}, but found {len(rows)} rows "
            f"under {header[:8]}"
        )
    names = {name_key(field): field for field in positions}
    columns = list(positions.items())
    for at, cell in enumerate(header):
        if (named := CHARACTERISTIC.match(cell)) and name_key(named[2]) not in map(
            name_key, FIELDS
        ):
            columns.append((names.setdefault(name_key(named[2]), named[2].strip()), at))
    cells = pd.DataFrame(rows).reindex(columns=range(len(header))).mask(lambda cells: cells == "")
    long = pd.concat(
        [
            cells[at]
            .set_axis(cells[positions["sample"]])
            .rename_axis("sample")
            .to_frame("value")
            .assign(field=name)
            for name, at in columns[1:]
        ]
    )
    joined = (
        long.groupby(["sample", "field"], sort=False)["value"]
        .agg(lambda same: "; ".join(same.dropna().unique()))
        .unstack(sort=False)
        .rename_axis(columns=None)
    )
    return joined.mask(joined == "").dropna(axis=1, how="all").reset_index()


def read_processed(path: str | Path) -> pd.DataFrame:
    """Give probes by (array, quantity). Under a single header, the array is ''."""
    first, *rows = _rows(path)
    if not rows or len(first) < 2:
        raise InputError(f"{path}: expected probes in rows, but the file starts {first[:4]}")
    is_matrix = not any(
        NUMBER.fullmatch(cell) or cell in MISSING for cell in rows[0][1 : len(first)]
    )
    is_matrix &= len(rows) > 1
    arrays, quantities = (first, rows.pop(0)) if is_matrix else ([""] * len(first), first)
    if short := [row for row in (quantities, *rows) if len(row) < len(first)]:
        raise InputError(
            f"{path}: expected {len(first)} cells a row, but {short[0][0]!r} has {len(short[0])}"
        )
    table = pd.DataFrame(rows).set_index(0).iloc[:, : len(first) - 1]
    probes = table.index.str.replace(r"^.*:(?:CompositeSequence|Reporter):[^:]*:", "", regex=True)
    columns = pd.MultiIndex.from_arrays([arrays[1:], quantities[1 : len(first)]])
    return table.set_axis(probes).set_axis(columns, axis=1)


def signal_of(table: pd.DataFrame, quantity: str | None) -> pd.DataFrame:
    """Take one quantity of a processed table: the one named, the only one, or the signal."""
    present = list(table.columns.unique(1))
    if quantity:
        chosen = [name for name in present if name_key(name) == name_key(quantity)]
    else:
        signals = [name for name in present if SIGNAL.search(name) and not NOT_SIGNAL.search(name)]
        chosen = signals if len(present) > 1 else present
    if len(chosen) != 1:
        raise InputError(f"set `quantity` to the one of {present[:10]} that is the expression")
    values = table.loc[:, table.columns.get_level_values(1) == chosen[0]].droplevel(1, axis=1)
    return pd.DataFrame(values.apply(pd.to_numeric, errors="coerce"), dtype=float)


def _rows(path: str | Path) -> list[list[str]]:
    lines = csv.reader(io.StringIO(read_text(path)), delimiter="\t")
    rows = [[cell.strip() for cell in row] for row in lines if any(row) and row[0][:1] != "#"]
    if not rows:
        raise InputError(f"{path}: expected a table, but the file is empty")
    while len(rows[0]) > 1 and not rows[0][-1]:
        rows[0].pop()
    return rows
