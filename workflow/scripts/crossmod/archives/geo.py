"""GEO's series matrices and platform annotation."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crossmod.errors import InputError
from crossmod.read.text import read_text

DESCRIPTIVE = re.compile(r"!Sample_(geo_accession|title|source_name|char|description|platform_id)")
PLATFORM_COLUMNS = {"ID": "probe", "Gene symbol": "symbol", "Gene ID": "entrez"}


def folder_of(accession: str) -> str:
    """Give the place of a series or platform below GEO's base address."""
    kind = "series" if accession.startswith("GSE") else "platforms"
    return f"{kind}/{accession[:3]}{accession[3:-3]}nnn/{accession}"


class Series(NamedTuple):
    values: pd.DataFrame  # probes by samples; empty for sequencing
    samples: pd.DataFrame  # a row of characteristics for each
    files: list[str]  # supplementary ones
    taxon: str


def read_series_matrix(path: str | Path) -> Series:
    head, table = _split(path, "series_matrix")
    samples = _describe_samples(head)
    values = pd.read_csv(io.BytesIO(table.encode()), sep="\t", index_col=0, converters={0: str})
    if "sample" not in samples or list(samples["sample"]) != list(values.columns):
        raise InputError(
            f"{path}: expected a column for each !Sample_geo_accession, "
            f"but the table starts {table[:80]!r}"
        )
    files = re.findall(r'^!Series_supplementary_file\t"?[^\t]*/([^/"\n]+)', head, re.MULTILINE)
    taxon = re.search(r'^!Sample_taxid_ch1\t"?(\d+)', head, re.MULTILINE)
    return Series(values.astype(float), samples, files, taxon[1] if taxon else "")


def read_platform(path: str | Path) -> pd.DataFrame:
    """Give probe, symbol and entrez of the annotated probes. `///` joins several genes."""
    table = _split(path, "platform")[1]
    header = table[: table.find("\n")].split("\t")
    if not PLATFORM_COLUMNS.keys() <= set(header):
        raise InputError(f"{path}: expected the columns {[*PLATFORM_COLUMNS]}, but has {header}")
    probes = pd.read_csv(
        io.BytesIO(table.encode()),
        sep="\t",
        usecols=list(PLATFORM_COLUMNS),
        dtype=str,
        quoting=csv.QUOTE_NONE,
        keep_default_na=False,
        na_values=[""],
    )
    return probes[list(PLATFORM_COLUMNS)].rename(columns=PLATFORM_COLUMNS).dropna(thresh=2)


def _describe_samples(head: str) -> pd.DataFrame:
    """Sort the cells by their own `name:`, since a line may hold several characteristics."""
    fields: dict[str, dict[int, str]] = {}
    for key, *cells in csv.reader(filter(DESCRIPTIVE.match, head.split("\n")), delimiter="\t"):
        for at, cell in enumerate(cells):
            name, value = key.removeprefix("!Sample_"), cell.strip()
            if name.startswith("characteristics") and ":" in cell:
                name, value = (part.strip() for part in cell.split(":", 1))
            if value:
                field = fields.setdefault(name, {})
                field[at] = f"{field[at]}; {value}" if at in field else value
    if "sample" in fields:
        fields["sample_characteristic"] = fields.pop("sample")
    return pd.DataFrame(fields).sort_index().rename(columns={"geo_accession": "sample"})


def _split(path: str | Path, kind: str) -> tuple[str, str]:
    text = read_text(path)
    parts = re.split(rf"!{kind}_table_(?:begin|end).*\n?", text)
    if len(parts) != 3:
        raise InputError(
            f"{path}: expected a table between !{kind}_table_begin and !{kind}_table_end, "
            f"but the file starts {text[:60]!r} and ends {text[-60:]!r}"
        )
    return parts[0], parts[1]
