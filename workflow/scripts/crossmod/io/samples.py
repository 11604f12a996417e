"""Sample sheets: a row per sample, with its condition, subject, covariates and traits."""

from pathlib import Path

import pandas as pd

from crossmod.errors import InputError, naming
from crossmod.expression.sheet import tidy_sheet
from crossmod.io.table import names_any, read_table


def read_samples(path: str | Path) -> pd.DataFrame:
    table = read_table(path, is_header=names_any("sample", "sample_id", "sample_name", "condition"))
    with naming(path):
        sheet = tidy_sheet(
            table.cells.set_axis([table.header[0] or "sample", *table.header[1:]], axis=1)
        )
    if "sample" not in sheet:
        raise InputError(f"{path}: needs a column named 'sample', but has {table.header}")
    return sheet
