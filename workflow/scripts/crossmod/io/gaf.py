"""GO annotation: GAF 2 files, and plain tables of gene and term."""

import csv
import io
import re
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError
from crossmod.io.table import names_any, read_table
from crossmod.io.text import read_text

TERM = r"GO[:_]\d{7}"
GAF_COLUMNS = {1: "gene", 2: "symbol", 3: "qualifier", 4: "term", 6: "evidence", 10: "synonyms"}
GAF_ROW = re.compile(rf"^(?:[^\t\n]*+\t){{4}}{TERM}(?:\t[^\t\n]*){{10}}".encode(), re.MULTILINE)


def read_go_annotation(path: str | Path) -> pd.DataFrame:
    """Read either form, less the rows that assert nothing.

    There are always the columns gene, term and evidence; a GAF adds symbol and synonyms.
    """
    data = read_text(path).encode()
    return _parse_gaf(data, path) if GAF_ROW.search(data) else _read_plain(path)


def _parse_gaf(data: bytes, path: str | Path) -> pd.DataFrame:
    comments = [at for at, line in enumerate(io.BytesIO(data)) if line.startswith(b"!")]
    try:
        gaf = pd.read_csv(
            io.BytesIO(data),
            skiprows=comments,
            sep="\t",
            header=None,
            usecols=list(GAF_COLUMNS),
            dtype=dict.fromkeys(GAF_COLUMNS, str) | {3: "category", 6: "category"},
            na_filter=False,
            quoting=csv.QUOTE_NONE,
        ).rename(columns=GAF_COLUMNS)
    except ValueError as error:
        raise InputError(f"{path}: expected GAF's 15 to 17 columns ({error})") from None
    asserted = ~gaf["qualifier"].str.contains("NOT") & (gaf["evidence"] != "ND")
    return gaf.drop(columns="qualifier")[asserted].astype(str).reset_index(drop=True)


def _read_plain(path: str | Path) -> pd.DataFrame:
    table = read_table(
        path, is_header=names_any("gene", "term", "go", "go_id", at_least=2), pairs=True
    )
    cells = table.cells
    if any(re.search(TERM, name) for name in table.header):  # there is no header
        cells = table.without_header().cells
    if (qualifier := table.position("qualifier")) is not None:
        cells = cells[~cells[qualifier].str.contains("NOT")]
    hits = pd.Series(
        {at: cells[at].head(5000).str.contains(TERM, case=False).sum() for at in cells}
    )
    if not hits.any():
        raise InputError(f"{path}: expected a GAF file, or genes and terms like GO:0006412")
    genes = table.position("gene")
    evidence = table.position("evidence", "evidence_code", "GO term evidence code")
    annotation = pd.DataFrame(
        {
            "gene": cells[int(hits.idxmax() == 0) if genes is None else genes],
            "term": cells[hits.idxmax()].str.upper().str.replace("_", ":").str.findall(TERM),
            "evidence": "" if evidence is None else cells[evidence].str.upper().fillna(""),
        }
    )
    annotation = annotation.explode("term").dropna().astype(str)
    return annotation[annotation["evidence"] != "ND"].reset_index(drop=True)
