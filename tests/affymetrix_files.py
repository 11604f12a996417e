"""Generate Affymetrix CEL files and Bioconductor CDF packages, without R."""

import gzip
import io
import math
import struct
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd

from crossmod.archives.cdf import read_cdf_package
from crossmod.archives.cel import read_cel
from crossmod.archives.rma import rma

FORMATS = ["text", "binary", "calvin"]


def simulate_layout(side, probe_sets, *, seed=0, sizes=(11,)):
    """Scatter probe sets over a square chip: name -> 0-based PM cells."""
    ends = np.cumsum(np.resize(sizes, probe_sets))
    cells = np.split(np.random.default_rng(seed).permutation(side * side), ends)[:-1]
    return {f"{1_000_000 + index}_at": part for index, part in enumerate(cells)}


def simulate_arrays(side, layout, count, *, seed=0):
    """Yield normal noise plus log-normal signal, in halves, which every format stores exactly."""
    rng = np.random.default_rng(seed)
    cells = np.concatenate(list(layout.values()))
    sizes = [len(part) for part in layout.values()]
    levels, affinities = rng.normal(6, 2, len(sizes)), rng.normal(0, 0.8, len(cells))
    for _ in range(count):
        expression = np.repeat(rng.normal(levels, 0.5), sizes)
        intensities = rng.normal(rng.uniform(80, 120), 12, side * side)
        intensities[cells] += 2 ** rng.normal(expression + affinities, 0.25)
        yield np.round(2 * np.clip(intensities * rng.uniform(0.7, 1.4), 1, 46_000)) / 2


def rma_of_files(package, paths):
    """Give probe sets x arrays from a CDF package and CEL files."""
    layout = read_cdf_package(package)
    arrays = (read_cel(path).intensities[layout.cells] for path in paths)
    return pd.DataFrame(rma(arrays, layout.starts, count=len(paths)), layout.probe_sets)


def write_study(folder, format, *, side, probe_sets, arrays, sizes=(11,)):
    """Write a simulated chip's CDF package and CEL files; give the package and the files."""
    layout = simulate_layout(side, probe_sets, sizes=sizes)
    return write_cdf_package(folder / "simcdf.tar.gz", "simcdf", layout), [
        write_cel(folder / f"{index:03}.CEL", array, chip="Sim", format=format)
        for index, array in enumerate(simulate_arrays(side, layout, arrays))
    ]


def write_cel(path, intensities, *, chip, format):
    """Write a rows x columns matrix, or a vector for a square chip; gzipped if named .gz.

    `format` is one of FORMATS. Text keeps one decimal, the others 32-bit floats.
    """
    grid = np.asarray(intensities, float)
    if grid.ndim == 1:
        grid = grid.reshape(math.isqrt(grid.size), -1)
    content = {"text": _text, "binary": _binary, "calvin": _calvin}[format](grid, chip)
    path = Path(path)
    path.write_bytes(gzip.compress(content, 1, mtime=0) if path.suffix == ".gz" else content)
    return path


def _header(grid, chip):
    rows, columns = grid.shape
    return (
        f"Cols={columns}\nRows={rows}\nTotalX={columns}\nTotalY={rows}\nOffsetX=0\nOffsetY=0\n"
        "GridCornerUL=0 0\nGridCornerUR=9 0\nGridCornerLR=9 9\nGridCornerLL=0 9\n"
        f"Axis-invertX=0\nAxisInvertY=0\nswapXY=0\nDatHeader={_scan(chip)}\n"
        "Algorithm=Percentile\nAlgorithmParameters=Percentile:75;CellMargin:2\n"
    )


def _scan(chip):
    return f"[0..46000]  simulated:CLS=9 RWS=9 01/01/01 00:00:00 \x14  \x14 {chip}.1sq \x14 6"


def _text(grid, chip):
    cells = "".join(
        f"{x:3}\t{y:3}\t{mean:.1f}\t10.0\t 16\n"
        for y, row in enumerate(grid.tolist())
        for x, mean in enumerate(row)
    )
    text = (
        f"[CEL]\nVersion=3\n\n[HEADER]\n{_header(grid, chip)}\n[INTENSITY]\n"
        f"NumberCells={grid.size}\nCellHeader=X\tY\tMEAN\tSTDV\tNPIXELS\n{cells}"
    )
    for section in ("MASKS", "OUTLIERS", "MODIFIED"):
        text += f"\n[{section}]\nNumberCells=0\nCellHeader=X\tY\n"
    return text.replace("\n", "\r\n").encode()


def _binary(grid, chip):
    cells = np.full(grid.size, 16, "<f4,<f4,<i2")
    cells["f0"] = grid.ravel()
    content = struct.pack("<5i", 64, 4, *grid.shape, grid.size)
    for text in (_header(grid, chip), "Percentile", "Percentile:75;CellMargin:2"):
        content += struct.pack("<i", len(text)) + text.encode()
    return content + struct.pack("<4i", 2, 0, 0, 0) + cells.tobytes()


def _integers(*values):
    return struct.pack(f">{len(values)}i", *values)


def _string(content):
    return _integers(len(content)) + content


def _wide(text):
    return _integers(len(text)) + text.encode("utf-16-be")


def _calvin(grid, chip):
    texts = {"array-type": chip, "dat-header": _scan(chip), "algorithm-name": "Percentile"}
    parameters = [(name, text.encode("utf-16-be"), "plain") for name, text in texts.items()]
    parameters += [
        (f"cel-{name}", _integers(size, 0, 0, 0), "x-calvin-integer-32")
        for name, size in zip(("rows", "cols"), grid.shape, strict=True)
    ]
    parameters += [
        (f"algorithm-param-Grid{corner}{axis}", bytes(16), "x-calvin-float")
        for corner in ("UL", "UR", "LR", "LL")
        for axis in "XY"
    ]
    header = _string(b"affymetrix-calvin-intensity") + _string(b"0") + _wide("") + _wide("en-US")
    header += _integers(len(parameters))
    for name, value, kind in parameters:
        header += _wide(f"affymetrix-{name}") + _string(value) + _wide(f"text/{kind}")
    header += _integers(0)  # no parent files
    content = b"\x3b\x01" + _integers(1, 10 + len(header)) + header
    group = _wide("Default Group")
    content += _integers(0, len(content) + 12 + len(group), 5) + group
    for name, columns, values in [
        ("Intensity", ["Intensity"], grid.ravel().astype(">f4")),
        ("StdDev", ["StdDev"], np.full(grid.size, 10, ">f4")),
        ("Pixel", ["Pixel"], np.full(grid.size, 16, ">i2")),
        ("Outlier", ["X", "Y"], np.empty(0, ">i2")),
        ("Mask", ["X", "Y"], np.empty(0, ">i2")),
    ]:
        kind = {"f": b"\6", "i": b"\2"}[values.dtype.kind] + _integers(values.itemsize)
        description = _wide(name) + _integers(0, len(columns))
        description += b"".join(_wide(column) + kind for column in columns) + _integers(len(values))
        first = len(content) + 8 + len(description)
        content += _integers(first, first + values.nbytes) + description + values.tobytes()
    return content


# Type codes and flags of R's serialisation format, from the manual "R Internals".
SYMBOL, PAIR, ENVIRONMENT, CHARACTERS, INTEGERS, REALS, STRINGS, LIST = 1, 2, 4, 9, 13, 14, 16, 19
EMPTY_ENVIRONMENT, NULL, REFERENCE = 242, 254, 255
HAS_ATTRIBUTES, HAS_TAG, ASCII = 1 << 9, 1 << 10, 1 << 18


def write_cdf_package(path, name, pm_cells_by_probe_set):
    """Write the source package `name` from probe set -> 0-based PM cells. MM cells are missing."""
    files = {
        "DESCRIPTION": f"Package: {name}\nVersion: 2.18.0\n".encode(),
        f"data/{name}.rda": gzip.compress(_rda(name, pm_cells_by_probe_set), 1, mtime=0),
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for member, content in files.items():
            entry = tarfile.TarInfo(f"{name}/{member}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    Path(path).write_bytes(gzip.compress(packed.getvalue(), 1, mtime=0))
    return Path(path)


def _rda(name, layout):
    references = {}

    def characters(text):
        return _integers(CHARACTERS | ASCII) + _string(text.encode())

    def binding(symbol):
        if symbol in references:
            return _integers(PAIR | HAS_TAG, references[symbol] << 8 | REFERENCE)
        references[symbol] = len(references) + 1
        return _integers(PAIR | HAS_TAG, SYMBOL) + characters(symbol)

    def matrix(cells):
        values = np.r_[np.add(cells, 1), np.full(len(cells), np.nan)].astype(">f8")
        parts = [_integers(REALS | HAS_ATTRIBUTES, len(values)), values.tobytes()]
        parts += [binding("dim"), _integers(INTEGERS, 2, len(cells), 2)]
        parts += [binding("dimnames"), _integers(LIST, 2, NULL, STRINGS, 2)]
        return b"".join([*parts, characters("pm"), characters("mm"), _integers(NULL)])

    buckets = [[] for _ in range(len(layout) + 1)]
    for probe_set in layout:
        buckets[_pjw_hash(probe_set) % len(buckets)].append(probe_set)
    parts = [b"RDX2\nX\n", _integers(2, 0x030600, 0x020300), binding(name)]
    references[ENVIRONMENT] = len(references) + 1
    parts.append(_integers(ENVIRONMENT, 0, EMPTY_ENVIRONMENT, NULL, LIST, len(buckets)))
    for bucket in buckets:
        parts += [binding(probe_set) + matrix(layout[probe_set]) for probe_set in bucket]
        parts.append(_integers(NULL))
    parts += [_integers(NULL), binding(name.removesuffix("cdf") + "dim")]
    parts += [_integers(ENVIRONMENT, 0, EMPTY_ENVIRONMENT), binding("NROW")]
    return b"".join([*parts, _integers(INTEGERS, 1, 0, NULL, NULL, NULL, NULL)])


def _pjw_hash(text):
    """R looks for a name only in the bucket that this hash gives."""
    value = 0
    for byte in text.encode():
        value = ((value << 4) + byte) & 0xFFFFFFFF
        value = (value ^ (value >> 28 << 4)) & 0x0FFFFFFF
    return value
