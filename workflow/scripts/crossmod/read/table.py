"""The one reader of users' tables."""

import io
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from crossmod.errors import InputError, examples, naming
from crossmod.expression.conditions import refuse_oversize
from crossmod.expression.sheet import name_key
from crossmod.read.cells import parse_cells
from crossmod.read.layout import (
    ID_NAME,
    MISSING,
    HeaderTest,
    Layout,
    NumberMarks,
    find_layout,
    find_number_marks,
)
from crossmod.read.text import read_text

SAMPLED_LINES = 200
MAX_COLUMNS, MAX_GENES = 20_000, 500_000
UNNAMED = {"", "X", "...1", "Unnamed: 0"}  # or as R, readr and pandas then name such a column
HIGHEST_ROW_NUMBER = 500_000  # of a table of genes
# Unlike symbols and names, these are seldom put beside row names that are ids themselves.
STABLE_ID_NAME = re.compile(r"gene|probe|probeset|feature|.*id|(ensembl|entrez).*")


@dataclass(frozen=True)
class Table:
    """A table's cells. Rows are indexed by line number and columns by position."""

    path: Path
    header: list[str]
    cells: pd.DataFrame
    separator: str
    marks: NumberMarks | None  # where all columns share them

    def position(self, *names: str) -> int | None:
        """Find the column with one of these names, ignoring case, spaces and punctuation."""
        keys = [name_key(cell) for cell in self.header]
        return next((keys.index(key) for key in map(name_key, names) if key in keys), None)

    def without_header(self) -> "Table":
        """Take the header for the first row of data."""
        first = pd.DataFrame([self.header], index=[self.cells.index[0] - 1], dtype=str)
        return replace(self, cells=pd.concat([first, self.cells]))

    def numbers(self, position: int) -> pd.Series:
        """Give a column as numbers, NaN where missing; anything else is an error."""
        column = self.cells[position]
        if column.dtype.kind in "iuf" and not np.isinf(column.to_numpy()).any():
            return column.astype(float)
        values = self.parse_numbers(column)
        wrong = (values.isna() & column.notna() & ~column.isin(MISSING)) | np.isinf(values)
        if wrong.any():
            line = wrong.idxmax()
            raise InputError(
                f"{self.path}, line {line}, column {self.header[position]!r}: "
                f"'{column[line]}' is not a finite number. Correct it, or leave the cell empty."
            )
        return values

    def parse_numbers(self, column: pd.Series) -> pd.Series:
        if column.dtype.kind in "iuf":
            return column.astype(float)
        text = column.astype(str).str.replace("\u2212", "-")
        with naming(self.path):
            sample = text.dropna().head(10_000)
            decimal, thousands = self.marks or find_number_marks(sample, self.separator)
        if thousands:
            text = text.str.replace(thousands, "")
        return pd.to_numeric(text.str.replace(decimal, "."), errors="coerce").astype(float)


def names_any(*names: str, at_least: int = 1) -> HeaderTest:
    """Make a test for a header that holds some of these column names."""
    keys = set(map(name_key, names))
    return lambda row: len(row) > 1 and len(keys & set(map(name_key, row))) >= at_least


def read_table(
    path: str | Path,
    *,
    is_header: HeaderTest | None = None,
    matrix: bool = False,
    pairs: bool = False,
) -> Table:
    """Read a table in any common form. Cells stay text, but for the numbers of a `matrix`.

    A table of `pairs` repeats its ids, so they cannot be its row names.
    """
    path = Path(path)
    data = read_text(path, MAX_GENES + SAMPLED_LINES if matrix else None).encode()
    with naming(path):
        lines = io.BytesIO(data).readlines(2**22)[:SAMPLED_LINES]
        layout = find_layout(
            [line.decode().rstrip("\n") for line in lines], is_header, matrix=matrix
        )
        if len(layout.header) > MAX_COLUMNS:
            raise InputError(
                f"has {len(layout.header):,} columns, and the limit is {MAX_COLUMNS:,}. "
                "Are the genes in rows?"
            )
        if matrix:
            rows = data.count(b"\n") - layout.first_row
            refuse_oversize(rows, len(layout.header) - 1, "columns", "use fewer samples")
        numbers = (cell for row in layout.sample for cell in row[1:200])
        marks = find_number_marks(numbers, layout.separator) if matrix else None
        header, cells = parse_cells(data, layout, marks, _id_columns(layout))
        if _counts_rows(header, cells, matrix, pairs):
            header, cells = header[1:], cells.iloc[:, 1:].rename(columns=lambda at: at - 1)
    return Table(path, header, cells, layout.separator, marks)


def _id_columns(layout: Layout) -> set[int]:
    """Find the columns that may hold ids, which stay text even if they look like numbers."""
    has_margin = not layout.header[0] and not any(row[0] for row in layout.sample)
    named = (at for at, name in enumerate(layout.header) if ID_NAME.fullmatch(name_key(name)))
    return {0, int(has_margin), *named}


def _counts_rows(header: list[str], cells: pd.DataFrame, matrix: bool, pairs: bool) -> bool:
    """Tell the row numbers that R and pandas write by default from row names that are numbers."""
    if header[0] not in UNNAMED or len(header) < 3 or cells[1].dtype.kind in "iuf":
        return False
    if not cells[0].str.fullmatch("[0-9]+").all():
        return False
    highest = cells[0].astype(float).max()
    if pairs or highest <= 5 * len(cells):  # a filter leaves gaps
        return True
    if highest > HIGHEST_ROW_NUMBER:
        return False
    if matrix and not STABLE_ID_NAME.fullmatch(name_key(header[1])):
        raise InputError(
            f"the first column has no name, and {examples(cells[0], 3)} could be gene ids or row "
            f"numbers. Name it 'gene', or remove it if the ids are those under {header[1]!r}."
        )
    return True
