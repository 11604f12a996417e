"""Sample sheets: a row per sample, with its condition, subject, covariates and traits."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError
from crossmod.io.cells import MISSING
from crossmod.io.table import names_any, read_table

COLUMNS = {
    "sample": ("sample", "sample_id", "sample_name", "samples"),
    "condition": ("condition", "conditions"),
    "subject": tuple(
        name + suffix
        for name in ("subject", "donor", "patient", "individual")
        for suffix in ("", "_id")
    ),
}
UNMEASURED = r"(?i)n\.?[ad]\.?|unknown|missing|[?.]|-+"


def read_samples(path: str | Path) -> pd.DataFrame:
    """Read a sheet. Sample, condition and subject stay text; other columns of numbers convert."""
    names = [name for spellings in COLUMNS.values() for name in spellings]
    table = read_table(path, is_header=names_any(*names))
    known = {table.position(*spellings): name for name, spellings in COLUMNS.items()}
    if "sample" not in known.values() and not table.header[0]:
        known[0] = "sample"  # R's row names
    if "sample" not in known.values():
        raise InputError(f"{path}: needs a column named 'sample', but has {table.header}")

    columns = {}
    for at, name in enumerate(table.header):
        column = table.cells[at]
        if known.get(at) not in {"sample", "condition"}:
            column = column.mask(column.isin(MISSING))
        if at not in known:
            if column.isna().all():
                continue
            measured = column.mask(column.str.fullmatch(UNMEASURED))
            is_numeric = table.parse_numbers(measured).count() > measured.count() / 2
            if is_numeric and "batch" not in name.casefold():
                column = replace(table, cells=measured.to_frame(at)).numbers(at)
        if known.get(at) != "sample" and column.dtype.kind != "f":
            column = _in_one_case(column)
        if known.get(at, name) in columns:
            raise InputError(f"{path}: has two columns named {name!r}")
        columns[known.get(at, name)] = column
    sheet = pd.DataFrame(columns).drop_duplicates()
    nameless = sheet["sample"].isna()
    if nameless.any():
        raise InputError(f"{path}, line {nameless.idxmax()}: the sample's name is missing")
    return sheet


def _in_one_case(column: pd.Series) -> pd.Series:
    """Take `Liver` and `liver` for one level, spelt as it most often is."""
    spellings = column.value_counts().index.to_series()
    commonest = spellings.groupby(spellings.str.casefold()).first()
    return column.str.casefold().map(commonest).astype(str)
