"""Affymetrix CEL files: text (version 3), binary (version 4) and Calvin."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.archives.cursor import Cursor
from crossmod.compiled import njit
from crossmod.errors import InputError
from crossmod.read.text import read_bytes

BINARY_CELL = np.dtype([("mean", "<f4"), ("deviation", "<f4"), ("pixels", "<i2")])
CALVIN_INTENSITIES = b"affymetrix-calvin-intensity"
ZERO, NINE, POINT, SPACE, TAB, NEWLINE = b"09. \t\n"


class Cel(NamedTuple):
    """One scanned array. The cell at (x, y) is `intensities[x + columns * y]`."""

    chip: str
    rows: int
    columns: int
    intensities: NDArray[np.float64]


def read_cel(path: str | Path) -> Cel:
    """Read a CEL file, plain or compressed. Masked and outlying cells are kept, as in affy."""
    content = read_bytes(path)
    try:
        cel = _parse(content)
        if invalid := np.count_nonzero(~np.isfinite(cel.intensities) | (cel.intensities < 0)):
            raise InputError(f"expected intensities of 0 or more, but {invalid:,} cells have none")
    except InputError as error:
        raise InputError(f"{path}: {error}. Fetch or export the file again.") from None
    return cel


def _parse(content: bytes) -> Cel:
    if content.startswith(b"[CEL]"):
        return _text(content)
    if content.startswith(b"\x40\0\0\0\x04"):
        return _binary(Cursor(content, "<"))
    if content.startswith(b"\x3b\x01"):
        return _calvin(Cursor(content, ">"))
    raise InputError(f"expected a text, binary or Calvin CEL file, but it begins {content[:80]!r}")


def _describe(header: bytes) -> tuple[str, int, int]:
    """Give chip, rows and columns from the header that text and binary files share."""

    def field(pattern: bytes, expected: str) -> str:
        if not (found := re.search(pattern, header, re.MULTILINE)):
            raise InputError(f"expected {expected} in the header, which ends {header[-80:]!r}")
        return found[1].decode("latin-1")

    return (
        field(rb"([^\s\x14]+)\.1sq", "the chip's name (NAME.1sq)"),
        int(field(rb"^Rows=(\d+)", "Rows=")),
        int(field(rb"^Cols=(\d+)", "Cols=")),
    )


def _text(content: bytes) -> Cel:
    section = re.search(rb"\[INTENSITY\]\s+NumberCells=\d+\s+CellHeader=X\s+Y\s+MEAN.*\n", content)
    if not section:
        raise InputError(f"expected an [INTENSITY] section, but the file ends {content[-80:]!r}")
    chip, rows, columns = _describe(content[: section.start()])
    body = np.frombuffer(content, np.uint8, offset=section.end())
    # A damaged header must not decide how much is allocated.
    intensities = np.full(min(rows * columns, len(body)), np.nan)
    lines, position = _read_cell_lines(body, columns, intensities)
    if lines < rows * columns:
        rest = body[position : position + 40].tobytes()
        raise InputError(
            f"expected {rows * columns:,} cells, but after {lines:,} comes "
            + (repr(rest) if rest else "the end of the file")
        )
    return Cel(chip, rows, columns, intensities)


@njit(cache=True, nogil=True)
def _read_cell_lines(body: NDArray, columns: int, intensities: NDArray) -> tuple[int, int]:
    """Fill `intensities` from lines of `x y mean ...`; give lines read and where they end."""
    fields = np.empty(3)
    at, end = 0, len(body)
    for line in range(len(intensities)):
        start = at
        for field in range(3):
            while at < end and (body[at] == SPACE or body[at] == TAB):
                at += 1
            first, digits, scale, decimal = at, 0.0, 1.0, False
            while at < end:
                if ZERO <= body[at] <= NINE:
                    digits = 10 * digits + (body[at] - ZERO)
                    scale *= 10 if decimal else 1
                elif body[at] == POINT and not decimal:
                    decimal = True
                else:
                    break
                at += 1
            if at in (first, end) or body[at] > SPACE:
                return line, start
            # One division of two exact integers rounds as strtod does.
            fields[field] = digits / scale
        while at < end and body[at] != NEWLINE:
            at += 1
        at += 1
        cell = fields[0] + columns * fields[1]
        if not (fields[0] < columns and cell < len(intensities)):
            return line, start
        intensities[int(cell)] = fields[2]
    return len(intensities), at


def _binary(cursor: Cursor) -> Cel:
    cursor.skip(16)  # magic number, version and the two dimensions
    count = cursor.integer()
    chip, rows, columns = _describe(cursor.string())
    cursor.string()  # algorithm
    cursor.string()  # its parameters
    cursor.skip(16)  # cell margin; numbers of outliers, masked cells and subgrids
    return _on_grid(chip, rows, columns, cursor.cells(count, BINARY_CELL)["mean"])


def _calvin(cursor: Cursor) -> Cel:
    cursor.skip(6)  # magic number, version and number of groups
    first_group = cursor.integer()
    if (kind := cursor.string()) != CALVIN_INTENSITIES:
        raise InputError(
            f"expected a Calvin file of type {CALVIN_INTENSITIES!r}, not {kind[:80]!r}"
        )
    cursor.string()  # file id
    _wide_string(cursor)  # date
    _wide_string(cursor)  # locale
    header = _parameters(cursor)
    try:
        chip = _from_wide(header["affymetrix-array-type"])
        rows, columns = (
            int.from_bytes(header[f"affymetrix-cel-{n}"][:4]) for n in ("rows", "cols")
        )
    except KeyError as key:
        raise InputError(f"expected {key} in the header, found {list(header)}") from None

    cursor.position = first_group + 4  # past the position of the next group
    cursor.position = cursor.integer()  # the first data set
    first_value = cursor.integer()
    cursor.integer()  # position of the next data set
    if (name := _wide_string(cursor)) != "Intensity":
        raise InputError(f"expected the data set 'Intensity', found {name[:80]!r}")
    cursor.position = first_value - 4  # the number of values comes just before them
    return _on_grid(chip, rows, columns, cursor.cells(cursor.integer(), np.dtype(">f4")))


def _parameters(cursor: Cursor) -> dict[str, bytes]:
    """Read Calvin's (name, value, MIME type) triples."""
    count = cursor.integer()
    triples = [(_wide_string(cursor), cursor.string(), _wide_string(cursor)) for _ in range(count)]
    return {name: value for name, value, _ in triples}


def _wide_string(cursor: Cursor) -> str:
    return _from_wide(cursor.string(character_size=2))


def _from_wide(value: bytes) -> str:
    return value.decode("utf-16-be", errors="replace").partition("\0")[0]


def _on_grid(chip: str, rows: int, columns: int, values: NDArray) -> Cel:
    if len(values) != rows * columns:
        raise InputError(f"expected {rows} x {columns} cells, found {len(values):,}")
    with np.errstate(invalid="ignore"):  # read_cel reports NaNs
        return Cel(chip, rows, columns, values.astype(np.float64))
