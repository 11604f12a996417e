"""The workflow's own files: result tables, and work files."""

import pickle
from pathlib import Path
from typing import IO, Any

import pandas as pd

# Columns of names, which must not be read back as numbers or as missing.
TEXT_COLUMNS = [
    *("gene", "gene_a", "gene_b", "species", "species_a", "species_b", "condition", "conditions"),
    *("sample", "subject", "group", "trait", "term", "name", "collection", "label", "class"),
    *("network", "dataset", "symbol", "symbol_a", "symbol_b", "shared_by", "parent"),
]
# A spreadsheet would run such a cell as a formula. A leading apostrophe keeps it text.
FORMULA = r"'*[=+\-@](?![\d.]*$)"


def write_tsv(table: pd.DataFrame, path: str | Path | IO[bytes]) -> None:
    table = _edit_text(table, f"^(?={FORMULA})", "'")
    table.to_csv(path, sep="\t", index=False, float_format=_rounded, lineterminator="\n")


def read_tsv(path: str | Path) -> pd.DataFrame:
    """Read a table of ours. A user's own columns never pass through here."""
    text = dict.fromkeys(TEXT_COLUMNS, str)
    table = pd.read_csv(path, sep="\t", dtype=text, keep_default_na=False, na_values=[""])
    return with_types(_edit_text(table, f"^'(?={FORMULA})", ""))


def with_types(table: pd.DataFrame) -> pd.DataFrame:
    """A table without rows shows no types, and joins and comparisons need them."""
    if len(table):
        return table
    return table.astype(
        {
            name: str
            if name in (*TEXT_COLUMNS, "kind", "direction")
            else int
            if name == "module"
            else float
            for name in table
        }
    )


def _rounded(value: float) -> str:
    return repr(float(f"{value:.8g}"))


def _edit_text(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    table = table.copy(deep=False)
    for at, dtype in enumerate(table.dtypes):
        if dtype.kind == "O":
            column = table.iloc[:, at].astype("str")
            if pd.Series(column.unique()).str.match(pattern).any():
                column = column.str.replace(pattern, replacement, regex=True)
            table.isetitem(at, column)
    return table.set_axis(
        table.columns.astype(str).str.replace(pattern, replacement, regex=True), axis=1
    )


def save(value: object, path: str | Path) -> None:
    """Keep a work file for later jobs. Any change to the code makes it anew."""
    with Path(path).open("wb") as file:
        pickle.dump(value, file, protocol=5)


def load(path: str | Path) -> Any:
    with Path(path).open("rb") as file:
        return pickle.load(file)
