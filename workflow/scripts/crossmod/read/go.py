"""GO annotation: GAF 2 files, and any table whose rows hold a gene and its terms."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crossmod.errors import InputError
from crossmod.expression.sheet import name_key
from crossmod.model import Genome
from crossmod.read.text import read_text
from crossmod.read.tokens import Rows, read_rows

TERM = r"GO[:_]\d{7}"
GAF_COLUMNS = {1: "gene", 2: "symbol", 3: "qualifier", 4: "term", 6: "evidence", 10: "synonyms"}
GAF_ROW = re.compile(rf"^(?:[^\t\n]*+\t){{4}}{TERM}(?:\t[^\t\n]*){{10}}".encode(), re.MULTILINE)
EXPERIMENTAL_CODES = ["EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"]
MOST_GENE_COLUMNS = 12


class Annotation(NamedTuple):
    """Rows of term and whether it is experimental, and each column that may be the gene."""

    terms: pd.DataFrame
    ids: list[pd.Series]


def read_go_annotation(path: str | Path, genome: Genome, column: str | None = None) -> Annotation:
    """Read either form, less the rows that assert nothing. `column` names that of the genes."""
    data = read_text(path).encode()
    if not GAF_ROW.search(data):
        return _read_plain(read_rows(path), column)
    gaf = parse_gaf(data, path)
    known = pd.concat(genome.kinds.values())
    synonyms = gaf["synonyms"].drop_duplicates().str.split("|").explode()
    first_known = synonyms[synonyms.isin(known)].groupby(level=0).first()
    lookup = pd.Series(first_known.to_numpy(), gaf["synonyms"][first_known.index])
    terms = gaf[["term"]].assign(experimental=gaf["evidence"].isin(EXPERIMENTAL_CODES))
    return Annotation(terms, [gaf["gene"], gaf["symbol"], gaf["synonyms"].map(lookup).astype(str)])


def parse_gaf(data: bytes, path: str | Path) -> pd.DataFrame:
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


def _read_plain(rows: Rows, column: str | None) -> Annotation:
    cells, text = rows.cells, rows.cells["text"]
    # Some tools write a term as its bare number, under a title that says GO.
    titled = [
        at
        for row in list(rows.top.values())[:5]
        for at, title in enumerate(row)
        if name_key(title) in ("go", "goid")
    ]
    is_bare = cells["column"].isin(titled) & text.str.fullmatch(r"\d{1,7}")
    text = text.mask(is_bare, "GO:" + text[is_bare].str.zfill(7))
    denies = cells["line"][text.str.fullmatch(r"NOT(?:[|_ ]\w+)*|ND") & (cells["column"] > 0)]
    has_terms = text.str.contains(TERM, case=False)
    terms = text[has_terms].str.upper().str.replace("GO_", "GO:").str.findall(TERM).explode()
    lines = cells["line"][terms.index]
    terms = pd.DataFrame({"term": terms.astype(str), "line": lines})[
        ~lines.isin(denies)
    ].drop_duplicates()
    if terms.empty:
        raise InputError(f"{rows.path}: expected a GAF file, or genes and terms like GO:0006412")
    terms = terms.reset_index(drop=True)
    experimental = cells["line"][text.str.upper().isin(EXPERIMENTAL_CODES) & (cells["column"] > 0)]
    others = {at: own.set_index("line")["text"] for at, own in cells[~has_terms].groupby("column")}
    chosen = list(others)[:MOST_GENE_COLUMNS]
    if column:
        if not (found := rows.column_named(column)):
            raise InputError(f"{rows.path}: has no column {column!r}, which `go_column` names")
        chosen = [found[1]]
    if not chosen:
        raise InputError(f"{rows.path}: has terms but no genes beside them")
    return Annotation(
        terms[["term"]].assign(experimental=terms["line"].isin(experimental)),
        [terms["line"].map(others[at]).astype(str) for at in chosen],
    )
