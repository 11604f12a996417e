"""Chip layouts from Bioconductor's CDF source packages."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmod.archives.cursor import Cursor
from crossmod.errors import InputError
from crossmod.read.text import UNREADABLE

DECOMPRESSORS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": gzip.decompress,
    b"BZ": bz2.decompress,
    b"\xfd7": lzma.decompress,
}
# Type codes and flags of R's serialisation format ("R Internals", Serialization Formats).
SYMBOL, PAIR, ENVIRONMENT, CHARACTERS, STRINGS, LIST, REFERENCE = 1, 2, 4, 9, 16, 19, 255
NUMBERS: dict[int, np.dtype] = {13: np.dtype(">i4"), 14: np.dtype(">f8")}
NO_CONTENT = {241, 242, 253, 254}  # the base, empty and global environments, and NULL
HAS_ATTRIBUTES, HAS_TAG = 1 << 9, 1 << 10


class ChipLayout(NamedTuple):
    """Probe set i has the 0-based perfect-match cells `cells[starts[i] : starts[i + 1]]`."""

    probe_sets: list[str]
    starts: NDArray[np.int64]
    cells: NDArray[np.int64]


def package_name(chip: str) -> str:
    """Name the Bioconductor package for the chip in a CEL header: Rat230_2 -> rat2302cdf."""
    return re.sub(r"[^a-z0-9.]", "", chip.lower()) + "cdf"


def read_cdf_package(path: str | Path) -> ChipLayout:
    """Read a source package (.tar.gz). Probe sets come sorted by name."""
    try:
        cells = dict(_perfect_matches(_load(_stored_rda(path))))
        probe_sets = sorted(cells)
        return ChipLayout(
            probe_sets,
            np.cumsum([0, *(len(cells[name]) for name in probe_sets)]),
            np.concatenate([cells[name] for name in probe_sets]),
        )
    except (*UNREADABLE, tarfile.TarError, RecursionError) as error:
        with Path(path).open("rb") as file:
            beginning = file.read(60)
        raise InputError(
            f"{path}: expected a Bioconductor CDF source package, but "
            f"{str(error).splitlines()[0].rstrip(':')}. The file begins {beginning!r}. "
            "Fetch it again."
        ) from None


def _stored_rda(path: str | Path) -> bytes:
    # Unpacked whole, because tarfile would stop before gzip's checksum.
    unpacked = io.BytesIO(gzip.decompress(Path(path).read_bytes()))
    with tarfile.open(fileobj=unpacked) as archive:
        names = archive.getnames()
        stored = [name for name in names if re.fullmatch(r"[^/]+/data/[^/]+\.rda", name)]
        if len(stored) != 1 or not (file := archive.extractfile(stored[0])):
            raise ValueError(f"it holds {names[:8]} and not one data/NAME.rda")
        content = file.read()
    return DECOMPRESSORS.get(content[:2], bytes)(content)


def _load(rda: bytes) -> dict[str, Any]:
    """Give the environment in an .rda file. The general reader, rdata, is many times slower."""
    if not rda.startswith((b"RDX2\nX\n", b"RDX3\nX\n")):
        raise ValueError(f"its .rda begins {rda[:20]!r}")
    cursor = Cursor(rda, ">")
    cursor.skip(19)  # magic number and three versions
    if rda.startswith(b"RDX3"):
        cursor.string()  # native encoding
    # NAMEcdf is stored beside NAMEdim, which holds the chip's dimensions.
    for name, value in _pairs(cursor, cursor.integer(), []).items():
        if name.endswith("cdf") and isinstance(value, dict) and value:
            return value
    raise ValueError("its .rda holds no environment of probe sets")


def _item(cursor: Cursor, seen: list[Any]) -> Any:
    """Read one R object without its attributes; `seen` holds those that may be referred to."""
    flags = cursor.integer()
    kind = flags & 0xFF
    value: Any
    if kind == REFERENCE and 0 < flags >> 8 <= len(seen):
        return seen[(flags >> 8) - 1]
    if kind == CHARACTERS:
        return cursor.string().decode()
    if kind == PAIR or kind in NO_CONTENT:
        return _pairs(cursor, flags, seen)
    if kind == SYMBOL:
        seen.append(_item(cursor, seen))
        return seen[-1]
    if kind == ENVIRONMENT:
        seen.append(value := {})
        cursor.integer()  # whether it is locked
        _parent, frame, hash_table, _attributes = (_item(cursor, seen) for _ in range(4))
        for bindings in (frame, *hash_table):
            value.update(bindings)
        return value
    if kind in NUMBERS:
        value = cursor.cells(cursor.integer(), NUMBERS[kind])
    elif kind in (STRINGS, LIST):
        value = [_item(cursor, seen) for _ in range(cursor.integer())]
    else:
        raise ValueError(f"its .rda holds an R object of type {kind}")
    if flags & HAS_ATTRIBUTES:
        _item(cursor, seen)
    return value


def _pairs(cursor: Cursor, flags: int, seen: list[Any]) -> dict[str, Any]:
    pairs = {}
    while flags & 0xFF == PAIR and flags & HAS_TAG:
        name = str(_item(cursor, seen))
        pairs[name] = _item(cursor, seen)
        flags = cursor.integer()
    if flags not in NO_CONTENT:
        raise ValueError(f"its .rda has a list that ends in type {flags & 0xFF}")
    return pairs


def _perfect_matches(environment: dict[str, Any]) -> Iterator[tuple[str, NDArray[np.int64]]]:
    for name, matrix in environment.items():
        if not isinstance(matrix, np.ndarray):
            raise ValueError(f"{name!r} is not a matrix of PM and MM cells")
        # Stored by column, PM then MM; MM is missing on chips that have none.
        cells = matrix[: len(matrix) // 2]
        if not (len(cells) and cells.min() >= 1):
            raise ValueError(f"probe set {name!r} has the PM cells {cells[:8]}")
        yield name, cells.astype(np.int64) - 1
