"""A file's content, whatever its compression, encoding and line ends."""

import csv
import io
import lzma
import unicodedata
import zipfile
import zlib
from pathlib import Path

from pandas.io.common import get_handle

from crossmod.decoding import decode
from crossmod.errors import InputError, naming

UNREADABLE = (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def read_bytes(path: str | Path) -> bytes:
    """Read a file, unpacking it if its name ends in .gz, .bz2, .xz or .zip."""
    try:
        with get_handle(Path(path), "rb", compression="infer", is_text=False) as handles:
            return bytes(handles.handle.read())
    except UNREADABLE as error:
        raise InputError(f"{path}: cannot be read; is it complete? ({error})") from None


def read_text(path: str | Path) -> str:
    """Read a text file, or an Excel workbook as tab-separated text, with lines ending in \\n."""
    if Path(path).suffix.lower() in {".xlsx", ".xlsm"}:
        return _sheet_as_text(path)
    data = read_bytes(path)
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
