"""Tell what each file of a folder is, by what it holds and by the other files."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError
from crossmod.read.ids import count_known
from crossmod.read.matrix import read_expression
from crossmod.read.sheets import Sheet
from crossmod.read.text import UNPACKERS, read_text

TABLES = {
    ".tsv",
    ".csv",
    ".txt",
    ".tab",
    ".xlsx",
    ".xlsm",
    ".zip",
    ".gct",
    ".gaf",
    ".gmt",
    ".obo",
    ".h5ad",
    ".tabular",
}
MOST_FILES, LEAST_GENES, LEAST_SAMPLES = 200, 20, 4
LEAST_SHARE = 0.1
SEPARATORS = str.maketrans(',;"', "   ")


@dataclass
class Survey:
    genes: dict[Path, pd.Index] = field(default_factory=dict)  # of each expression table
    samples: dict[Path, list[str]] = field(default_factory=dict)
    sheets: dict[Path, tuple[Path, Sheet]] = field(default_factory=dict)  # by expression table
    orthologs: list[Path] = field(default_factory=list)
    go: dict[Path, Path] = field(default_factory=dict)  # by expression table
    by_suffix: dict[str, list[Path]] = field(default_factory=dict)
    unused: list[Path] = field(default_factory=list)


def survey_folder(folder: Path) -> Survey:
    paths = sorted(
        path
        for path in folder.iterdir()
        if path.is_file() and path.name[0] not in ".~" and suffix_of(path) in TABLES
    )
    if len(paths) > MOST_FILES:
        raise InputError(
            f"{folder} holds {len(paths)} tables. Put those of one study in a folder of their own."
        )
    found = Survey()
    for path in paths:
        if (suffix := suffix_of(path)) in (".gmt", ".obo", ".h5ad"):
            found.by_suffix.setdefault(suffix, []).append(path)
            continue
        with suppress(InputError):
            values = read_expression(path).values
            if len(values) >= LEAST_GENES and values.shape[1] >= LEAST_SAMPLES:
                found.genes[path], found.samples[path] = values.index, list(values)
    others = [path for path in paths if suffix_of(path) not in found.by_suffix]
    # A sheet of many numeric traits reads as expression too, but lists another table's samples.
    for path in sorted(others, key=lambda path: len(found.genes.get(path, ()))):
        with suppress(InputError):
            if len(found.genes.get(path, ())) < 5000 and _take_sheet(found, path):
                found.genes.pop(path, None)
                others.remove(path)
    for path in others:
        if path not in found.genes and not _take_annotation(found, path):
            found.unused.append(path)
    return found


def suffix_of(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in UNPACKERS else path).suffix.lower()


def _take_sheet(found: Survey, path: Path) -> bool:
    sheet = Sheet.read(str(path), {})
    described = [
        table
        for table in found.genes
        if table != path
        and len(sheet.choose(found.samples[table]))
        >= max(LEAST_SAMPLES, len(found.samples[table]) / 2)
    ]
    found.sheets |= {table: (path, sheet) for table in described if table not in found.sheets}
    return bool(described)


def _take_annotation(found: Survey, path: Path) -> bool:
    try:
        cells = pd.Series(
            read_text(path).translate(SEPARATORS).split(), dtype=str
        ).drop_duplicates()
    except InputError:
        return False
    shares = {table: count_known(cells, genes) / len(genes) for table, genes in found.genes.items()}
    tables = [table for table, share in shares.items() if share >= LEAST_SHARE]
    if cells.str.fullmatch(r"GO:\d{7}").sum() >= LEAST_SAMPLES:
        found.go |= dict.fromkeys(tables, path)
        return bool(tables)
    if any(not are_one_genome(found.genes[a], found.genes[b]) for a, b in combinations(tables, 2)):
        found.orthologs.append(path)
        return True
    return False


def are_one_genome(first: pd.Index, second: pd.Index) -> bool:
    return first.isin(second).sum() >= min(len(first), len(second)) / 2
