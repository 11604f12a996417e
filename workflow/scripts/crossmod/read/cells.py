"""Cut the rows of a table into cells, leaving out what is not data."""

import io
import re
import warnings
from collections.abc import Collection

import pandas as pd

from crossmod.errors import InputError
from crossmod.read.layout import MISSING, Layout, NumberMarks, split_line


def parse_cells(
    data: bytes, layout: Layout, marks: NumberMarks | None, id_columns: Collection[int]
) -> tuple[list[str], pd.DataFrame]:
    """Give the header, and the cells by line number and position.

    With `marks` the table is a matrix, and numbers are parsed outside the `id_columns`.
    """
    cells = _read_csv(data, layout, marks, id_columns)
    for at in cells.select_dtypes(exclude="number"):
        cells[at] = cells[at].astype("str").str.strip().replace("", None)
    if len(cells) < data.count(b"\n") + (not data.endswith(b"\n")) - layout.first_row:
        _refuse_swallowed_rows(cells, layout)
    header, cells = _without_clutter(cells, layout)
    if marks:
        _refuse_short_rows(data, cells, layout)
    return header, cells


def _read_csv(
    data: bytes, layout: Layout, marks: NumberMarks | None, id_columns: Collection[int]
) -> pd.DataFrame:
    separator = layout.separator.encode()
    widest = max(line.count(separator) for line in io.BytesIO(data)) + 1
    columns = range(max(widest, len(layout.header)))
    text_columns = id_columns if marks else columns
    decimal, thousands = marks or (".", None)
    stream = io.BytesIO(data)
    for _ in range(layout.first_row):
        stream.readline()
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells = pd.read_csv(
                stream,
                sep=layout.separator,
                names=columns,
                index_col=False,
                dtype=dict.fromkeys(text_columns, str),
                keep_default_na=False,
                na_values={at: [""] if at in text_columns else MISSING for at in columns},
                decimal=decimal,
                thousands=thousands,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except pd.errors.ParserError as error:
        raise InputError(str(error).split("C error: ")[-1].strip()) from None
    cells.index += layout.first_row + 1
    return cells


def _without_clutter(cells: pd.DataFrame, layout: Layout) -> tuple[list[str], pd.DataFrame]:
    """Drop empty rows, comments, repeats of the header and a spreadsheet's margins."""
    width = len(layout.header)
    filled = cells.notna().to_numpy()
    is_comment = cells[0].str.startswith("#").to_numpy() & (filled.sum(axis=1) < width)
    keep = filled.any(axis=1) & ~is_comment
    if (is_namesake := cells[0].fillna("") == layout.header[0]).any():
        namesakes = cells[is_namesake].iloc[:, :width].astype(str).fillna("")
        keep &= ~cells.index.isin(namesakes.index[(namesakes == layout.header).all(axis=1)])
    if (overlong := keep & filled[:, width:].any(axis=1)).any():
        line = cells.index[overlong][0]
        raise InputError(f"line {line} has more cells than the header's {width}")
    if not keep.any():
        raise InputError(f"there are no rows below the header on line {layout.first_row}")
    used = [at for at in range(width) if layout.header[at] or filled[keep, at].any()]
    cells = cells[used].set_axis(range(len(used)), axis=1)
    return [layout.header[at] for at in used], cells if keep.all() else cells[keep]


def _refuse_swallowed_rows(cells: pd.DataFrame, layout: Layout) -> None:
    """Tell a cell of several lines from a stray quote, which takes in rows up to the next one."""
    for _, column in cells.select_dtypes(exclude="number").items():
        long = column[column.str.contains("\n", regex=False)]
        rows = long[long.str.count(re.escape(layout.separator)) >= len(layout.header) - 1]
        if len(rows):
            raise InputError(
                f"line {rows.index[0]} opens a quotation mark that takes in the rows below it: "
                f"{rows.iloc[0][:40]!r}. Remove the mark."
            )


def _refuse_short_rows(data: bytes, cells: pd.DataFrame, layout: Layout) -> None:
    """Keep a row that was cut short from passing as missing values."""
    open_ended = cells[cells.iloc[:, -1].isna()]
    # A lone cell is a note, unless it is a row of numbers with another separator.
    in_one_cell = open_ended[0].astype(str).str.count(r"[\s,;]+-?[\d.]+") >= max(
        3, cells.shape[1] // 2
    )
    suspects = set(open_ended.index[open_ended.iloc[:, 1:].notna().any(axis=1) | in_one_cell])
    for number, line in enumerate(io.BytesIO(data) if suspects else (), start=1):
        if number in suspects:
            found = len(split_line(line.decode(), layout.separator))
            if found < cells.shape[1]:
                raise InputError(
                    f"line {number} has {found} cells and the header {cells.shape[1]}. "
                    "Is the file cut short, or the separator another? Write missing values as NA."
                )
