"""Line a sample sheet up with the columns of the conditions' tables."""

from collections.abc import Mapping

import pandas as pd

from crossmod.errors import InputError


def describe_columns(
    tables: Mapping[str, pd.DataFrame], sheet: pd.DataFrame | None
) -> pd.DataFrame:
    """Give a row for each column of each table, in their order, always with a `subject`.

    Where none is named, samples of the same name in two conditions count as one subject.
    """
    columns = pd.DataFrame(
        [(str(name), str(sample)) for name, table in tables.items() for sample in table.columns],
        columns=["condition", "sample"],
    )
    described = columns if sheet is None else _looked_up(columns, sheet)
    if "subject" in described:
        unrelated = described["condition"] + "\t" + described["sample"]
        return described.assign(subject=described["subject"].astype(str).fillna(unrelated))
    return described.assign(subject=columns["sample"])


def _looked_up(columns: pd.DataFrame, sheet: pd.DataFrame) -> pd.DataFrame:
    if "sample" not in sheet:
        raise InputError(f"`samples` needs a column named 'sample', but has {[*sheet]}.")
    keys = [key for key in ("condition", "sample") if key in sheet]
    sheet = sheet.astype(dict.fromkeys(keys, str)).drop_duplicates()
    described = columns.merge(sheet, on=keys, how="left", indicator=True)
    unlisted = described["sample"][described.pop("_merge") == "left_only"]
    if len(unlisted) or len(described) > len(columns):
        wrong = [*unlisted, *sheet["sample"][sheet.duplicated(keys)]]
        raise InputError(f"`samples` must list each column once, which fails for {wrong[:5]}.")
    return described
