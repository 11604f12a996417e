"""Expression tables: genes in rows, their ids in the first column, samples in columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmod.errors import InputError, naming
from crossmod.expression.misuse import GENES_HEADER, refuse_transposed
from crossmod.expression.sheet import name_key
from crossmod.read.columns import ANNOTATION, sample_columns
from crossmod.read.layout import ID_NAME, MISSING, NUMBER
from crossmod.read.table import UNNAMED, Table, read_table

ID_HEADER = re.compile(rf"{GENES_HEADER.pattern}|name|^id|id$", re.IGNORECASE)
Chooser = Callable[[list[str]], list[int]]


class Measured(NamedTuple):
    values: pd.DataFrame  # genes by samples, as in the file
    others: pd.DataFrame  # the columns that are not samples, by the same ids


def read_expression(path: str | Path, choose: Chooser | None = None) -> Measured:
    """Read the numbers as they are. `choose` picks the samples by name, if it knows any of them."""
    table = _with_ids_first(read_table(path, is_header=_is_commented_or_named, matrix=True))
    _check_header(table)
    samples = [at for at in (choose(table.header) if choose else []) if at] or sample_columns(table)
    if not samples:
        raise InputError(f"{path}: found no column of numbers beside the gene ids")
    ids, names = table.cells[0], [table.header[at] for at in samples]
    values = np.empty((len(ids), len(samples)), order="F")
    for column, at in enumerate(samples):
        values[:, column] = table.numbers(at)
    with naming(path):
        refuse_transposed(table.header[0], ids.dropna().tolist(), names, values)
    rest = sorted(set(range(1, len(table.header))) - set(samples))
    if unnamed := [
        at for at in rest if not table.header[at] and at < max(samples) and at > min(samples)
    ]:
        raise InputError(f"{path}: column {unnamed[0] + 1} has no sample name in the header")
    genes = pd.Index(ids.fillna(""), dtype=str).rename(None)
    others = (
        table.cells[rest]
        .set_axis(genes)
        .set_axis([table.header[at] or f"column {at + 1}" for at in rest], axis=1)
    )
    return Measured(
        pd.DataFrame(values, genes, names, copy=False), others.loc[:, ~others.columns.duplicated()]
    )


def _is_commented_or_named(row: Sequence[str]) -> bool:
    names = (cell for cell in row[1:] if cell not in MISSING and not NUMBER.fullmatch(cell))
    return len(row[0].split()) < 4 and bool(ID_HEADER.search(row[0])) and len([*names]) > 2


def _with_ids_first(table: Table) -> Table:
    """Where numbers or chromosomes come first, look for the ids in a column named for them."""
    first, ids = table.header[0], table.cells[0].dropna()
    if ids.empty:
        raise InputError(f"{table.path}: the first column should hold the gene ids, but is empty")
    if first in UNNAMED or ID_HEADER.search(first):
        return table
    named = [at for at, name in enumerate(table.header) if ID_NAME.fullmatch(name_key(name))]
    is_position = named and ANNOTATION.fullmatch(name_key(first)) and not ids.is_unique
    if not is_position and table.parse_numbers(ids).isna().mean() > 0.5:
        return table
    if named:
        order = [named[0], *(at for at in table.cells if at != named[0])]
        cells = table.cells[order].set_axis(range(len(order)), axis=1)
        return replace(table, header=[table.header[at] for at in order], cells=cells)
    if any(map(str.isdigit, first)) or not (ids.str.isdigit().all() and ids.is_unique):
        raise InputError(
            f"{table.path}: the first column, {first!r}, holds numbers like {ids.iloc[0]}. "
            "Put the gene ids first, under the name 'gene'."
        )
    return table


def _check_header(table: Table) -> None:
    first, *samples = table.header
    looks_like_data = all(cell in MISSING or NUMBER.fullmatch(cell) for cell in samples)
    is_label = not first or (ID_HEADER.search(first) and not any(map(str.isdigit, first)))
    if looks_like_data and not is_label:
        raise InputError(
            f"{table.path}: the header seems to be missing: the table starts with {first!r} and "
            "numbers. Add a row of sample names that starts with 'gene'."
        )
