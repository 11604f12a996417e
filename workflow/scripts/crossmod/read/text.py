"""A file's content, whatever its compression, encoding and line ends."""

import bz2
import csv
import gzip
import io
import lzma
import unicodedata
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

from crossmod.decoding import decode
from crossmod.errors import InputError, naming

UNREADABLE = (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
UNPACKERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
MAX_BYTES = 1_500_000_000
BLOCK = 2**24


def open_bytes(path: str | Path) -> IO[bytes]:
    """Open a file, unpacking it if its name ends in .gz, .bz2, .xz or .zip."""
    suffix = Path(path).suffix.lower()
    if suffix != ".zip":
        return UNPACKERS.get(suffix, open)(path, "rb")
    archive = zipfile.ZipFile(path)
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
    if len(names) != 1:
        raise ValueError(f"it holds {len(names)} files, and one is expected")
    return archive.open(names[0])


def read_bytes(path: str | Path, max_lines: int | None = None) -> bytes:
    """Measure a large file before keeping it, since a small archive can unpack to any size."""
    try:
        with open_bytes(path) as file:
            start = block = file.read(BLOCK)
            size = lines = 0
            while block:
                size, lines = size + len(block), lines + block.count(b"\n")
                if size > MAX_BYTES or (max_lines and lines > max_lines):
                    break
                block = file.read(BLOCK)
        if not block and size > len(start):
            with open_bytes(path) as file:
                return file.read()
    except UNREADABLE as error:
        raise InputError(f"{path}: cannot be read; is it complete? ({error})") from None
    if block:
        limit = f"{MAX_BYTES / 1e9:g} GB" if size > MAX_BYTES else f"{max_lines:,} lines"
        raise InputError(f"{path}: is too large, as it holds over {limit} of text. Filter it.")
    return start


def read_text(path: str | Path, max_lines: int | None = None) -> str:
    """Read a text file, or an Excel workbook as tab-separated text, with lines ending in \\n."""
    if Path(path).suffix.lower() in {".xlsx", ".xlsm"}:
        return _sheet_as_text(path)
    data = read_bytes(path, max_lines)
    with naming(path):
        text = unicodedata.normalize("NFC", decode(data)).rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text[:200].lstrip().lower().startswith(("<!doctype html", "<html")):
        raise InputError(f"{path}: expected data, but this is a web page: {text[:120]!r}")
    return text


def _sheet_as_text(path: str | Path) -> str:
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(path, data_only=True)
    except (*UNREADABLE, KeyError) as error:
        raise InputError(f"{path}: is not an Excel workbook ({error})") from None
    sheets = [
        sheet
        for sheet in workbook.worksheets
        if sheet.sheet_state == "visible" and sheet.max_row > 1 and sheet.max_column > 1
    ]
    if len(sheets) != 1:
        raise InputError(
            f"{path}: expected one sheet with a table, found {[sheet.title for sheet in sheets]}. "
            "Save the table as a workbook of its own."
        )
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(sheets[0].values)
    return text.getvalue()
