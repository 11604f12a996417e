"""From bytes to text, in the same way for data and for study files."""

import charset_normalizer

from crossmod.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """Use the encoding that a BOM names, or else UTF-8, or else Windows-1252."""
    # With no chunk of text to judge, the library does not guess: the first valid encoding wins.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(
            "is not text, or has an unknown encoding. If it is an .xls workbook or a packed file, "
            "open or unpack it. Save it as UTF-8 text."
        )
    return str(match)
