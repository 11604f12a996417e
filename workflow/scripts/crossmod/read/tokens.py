"""Tables of any shape as rows of tokens, for files in which only the ids matter."""

from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmod.errors import InputError
from crossmod.expression.sheet import name_key
from crossmod.read.layout import find_separator, split_line
from crossmod.read.table import SAMPLED_LINES
from crossmod.read.text import read_text

WITHIN_CELL = r"\s*[,;]\s*|\s+"


class Rows(NamedTuple):
    """Every filled cell as line, column and text, and the lines that may be a header."""

    path: Path
    cells: pd.DataFrame
    top: dict[int, list[str]]

    def header(self, first_data_line: int) -> list[str]:
        """Give the widest line above the data, the last of equals, or nothing."""
        above = [row for line, row in self.top.items() if line < first_data_line]
        return max(reversed(above), key=len, default=[])

    def column_named(self, name: str) -> tuple[int, int] | None:
        """Give the line and the position of a header cell."""
        for line, row in self.top.items():
            if len(row) > 1 and name_key(name) in (keys := list(map(name_key, row))):
                return line, keys.index(name_key(name))
        return None

    def tokens(self, whole: pd.Index) -> pd.DataFrame:
        """Cut the cells that list several ids, but for those that are `whole` ids."""
        text = self.cells["text"]
        is_list = text.str.contains(r"[\s,;]") & ~text.isin(whole)
        cut = self.cells[is_list].assign(text=text[is_list].str.split(WITHIN_CELL)).explode("text")
        return pd.concat([self.cells[~is_list], cut], ignore_index=True).astype({"text": str})


def read_rows(path: str | Path) -> Rows:
    lines = read_text(path).split("\n")
    separator = find_separator(lines[:SAMPLED_LINES])
    if not any('"' in line for line in lines):
        rows = [line.split(separator) if separator != " " else line.split() for line in lines]
    else:
        rows = [split_line(line, separator) for line in lines]
    top = {
        line: [row[0].strip("# "), *map(str.strip, row[1:])]
        for line, row in enumerate(rows[:SAMPLED_LINES], start=1)
        if any(row)
    }
    widths = np.array([0 if not row or row[0].startswith(("#", "!")) else len(row) for row in rows])
    cells = pd.DataFrame(
        {
            "line": np.repeat(np.arange(1, len(rows) + 1), widths),
            "column": np.arange(widths.sum()) - np.repeat(widths.cumsum() - widths, widths),
            "text": pd.Series(
                [cell.strip() for row in compress(rows, widths) for cell in row], dtype=str
            ),
        }
    )
    cells = cells[cells["text"] != ""]
    if cells.empty:
        raise InputError(f"{path}: has no rows")
    # R writes no header cell above the row names.
    first = cells["line"].iloc[0]
    if first in top and widths[first - 1] + 1 == widths[first:].max(initial=0) == np.median(
        widths[widths > 0]
    ):
        top[first] = ["", *top[first]]
    return Rows(Path(path), cells, top)
