"""Work out from a table's first lines where its header is and how its cells are written."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from crossmod.errors import InputError
from crossmod.expression.sheet import name_key

# Commas, bars and spaces also occur within cells, so they have to be clearly better.
SEPARATOR_WEIGHTS = {"\t": 2.0, ";": 1.5, ",": 1.4, "|": 0.7, " ": 0.7}
HeaderTest = Callable[[Sequence[str]], bool]
NumberMarks = tuple[str, str | None]  # decimal and thousands

MISSING = ["", "NA", "N/A", "#N/A", "n/a", "na", "NaN", "nan", "NAN", "null", "NULL", "None", "-"]
ID_NAME = re.compile(
    r"(gene|probe|probeset|feature|transcript|entrez|entrezgene)(id|name|symbol)?s?|id|name|symbol"
)
NUMBER = re.compile(r"[-+\u2212]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
GROUPED = {mark: re.compile(rf"-?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
csv.field_size_limit(2**27)  # an orthogroup or a featureCounts exon list can be long


class Layout(NamedTuple):
    separator: str
    header: list[str]
    first_row: int  # the number of lines above the data
    sample: list[list[str]]  # the first rows of data


def find_layout(
    lines: Sequence[str], is_header: HeaderTest | None, *, matrix: bool = False
) -> Layout:
    """Find the separator and the header, passing over titles, comments and empty rows.

    The header is the first row that `is_header` accepts, or else the first as wide as the data.
    """
    separator = find_separator(lines)
    rows = [_trimmed(split_line(line, separator)) for line in lines]
    widths = Counter(len(row) for row in rows if _is_content(row))
    if not widths:
        raise InputError("expected a table of two or more columns, with a header")
    width = max(widths, key=lambda width: (widths[width], width))

    # A header is sometimes typed with other separators than its rows.
    data = next(at for at, row in enumerate(rows) if _is_content(row) and len(row) >= width - 1)
    if (
        data
        and width > 3
        and len(rows[data - 1]) == 1
        and sum(bool(NUMBER.fullmatch(cell)) for cell in rows[data]) > width / 2
    ):
        cells = re.split(r"[\s,;]+", rows[data - 1][0])
        rows[data - 1] = cells if len(cells) in (width - 1, width) else rows[data - 1]
    uncommented = [[row[0].lstrip("# "), *row[1:]] if row else row for row in rows]
    named = [at for at, row in enumerate(uncommented) if is_header and row and is_header(row)]
    wide = (at for at, row in enumerate(rows) if _is_content(row) and len(row) >= width - 1)
    # A title may pass for a header, but is seldom as wide as the data.
    at = min(named, key=lambda at: len(rows[at]) < width - 1, default=next(wide))
    if matrix and at and len(rows[at - 1]) == len(rows[at]) > 2 * len(set(rows[at])):
        at -= 1  # this row repeats a unit, and the one above names the samples
    header = uncommented[at]
    first = at + 1
    if matrix:
        header, first = _below_further_headers(rows, header, at)
    sample = [row for row in rows[first:] if _is_content(row)]
    if header[0] and sum(len(row) == len(header) + 1 for row in sample) > len(sample) / 2:
        # R writes no header cell above the row names. A title over the ids puts the gap last.
        is_titled = matrix and (
            lines[at].rstrip(" ").endswith(separator) or ID_NAME.fullmatch(name_key(header[0]))
        )
        has_two_ids = not any(NUMBER.fullmatch(row[1]) for row in sample)
        header = [*header, ""] if is_titled and not has_two_ids else ["", *header]
    return Layout(separator, header, first, sample)


def _below_further_headers(
    rows: list[list[str]], header: list[str], at: int
) -> tuple[list[str], int]:
    """Pass over the rows that describe a matrix's samples: words, or as many as a GCT file says."""
    if at == 2 and rows[0][:1] == ["#1.3"] and len(rows[1]) == 4 and rows[1][3].isdigit():
        return header, at + 1 + int(rows[1][3])

    def numbers(row: list[str]) -> int:
        return sum(bool(NUMBER.fullmatch(cell)) or cell in MISSING for cell in row[1:])

    usual = max(map(numbers, rows[at + 1 :]), default=0)
    first = at + 1
    while (
        usual > 3
        and first < len(rows)
        and len(rows[first]) > 3
        and numbers(rows[first]) < usual / 2
    ):
        if (
            len(rows[first]) == len(header)
            and len(set(header)) < len(header)
            and len(set(rows[first][1:])) > 1
        ):
            header = [header[0], *map(" ".join, zip(header[1:], rows[first][1:], strict=True))]
        first += 1
    return header, first


def split_line(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _trimmed(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row.pop()
    return row


def _is_content(row: list[str]) -> bool:
    return sum(map(bool, row)) > 1 and not row[0].startswith("#")


def find_separator(lines: Sequence[str]) -> str:
    lines = [line for line in lines if not line.startswith("#")]
    regular = {mark: _regular_lines(lines, mark) for mark in SEPARATOR_WEIGHTS}
    # featureCounts lists each gene's exons with semicolons, which its header alone lacks.
    if {at for at, line in enumerate(lines) if ";" in line} < regular[","]:
        del regular[";"]
    return max(regular, key=lambda mark: len(regular[mark]) * SEPARATOR_WEIGHTS[mark])


def _regular_lines(lines: Sequence[str], separator: str) -> set[int]:
    """Find the most lines that `separator` cuts into the same number of cells."""
    by_width = defaultdict(set)
    for at, line in enumerate(lines):
        if separator in line and (width := len(split_line(line, separator))) > 1:
            by_width[width].add(at)
    return max(by_width.values(), key=len, default=set())


def find_number_marks(cells: Iterable[str], separator: str) -> NumberMarks:
    """Tell the decimal mark and the thousands mark, or refuse where both readings are possible."""
    numbers = [cell for cell in cells if NUMBER.fullmatch(cell)]
    both = next((cell for cell in numbers if "," in cell and "." in cell), None)
    if both:
        return (",", ".") if both.rindex(",") > both.rindex(".") else (".", ",")

    marked = {mark: [cell for cell in numbers if mark in cell] for mark in ".,"}
    groups = {mark: all(map(GROUPED[mark].fullmatch, marked[mark])) for mark in ".,"}
    if marked[","] and not groups[","]:
        return ",", "." if marked["."] and groups["."] else None
    if marked[","] and not groups["."]:
        return ".", ","
    # Tables of three fixed decimals look grouped too, but hold no whole numbers.
    whole = {cell for cell in numbers if cell.isdigit()}
    for mark in ",.":
        # A rounded decimal may now and then be whole, so points need more of them.
        least = 1 if mark == "," or separator == ";" else max(3, len(marked[mark]) / 100)
        if marked[mark] and groups[mark] and len(whole) >= least:
            raise InputError(
                f"{marked[mark][0]!r} could be a decimal or have a thousands separator. "
                "Save the numbers with decimal points and without thousands separators."
            )
    return ("," if marked[","] else "."), None
