"""The file formats of the two papers' own programs."""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd

from crossmod.errors import InputError
from crossmod.read.text import read_text
from crossmod.read.tokens import Rows


def read_bare_matrix(path: str | Path, gene_ids: str | Path, *, square: bool) -> pd.DataFrame:
    """Read a C3D matrix, which has no header and takes its gene ids from another file."""
    genes = [line.strip() for line in read_text(gene_ids).split("\n") if line.strip()]
    try:
        values = np.loadtxt(io.StringIO(read_text(path).replace(",", " ")), ndmin=2)
    except ValueError as error:
        raise InputError(f"{path}: expected only numbers, a row per gene ({error})") from None
    if len(values) != len(genes) or (square and values.shape[1] != len(genes)):
        raise InputError(
            f"{path}: has {values.shape} values, but {gene_ids} lists {len(genes)} genes"
        )
    samples = [f"{Path(path).stem}_{number}" for number in range(1, values.shape[1] + 1)]
    return pd.DataFrame(values, genes, genes if square else samples, copy=False)


def is_coupling(rows: Rows) -> bool:
    """Recognise OrthoClust's headerless rows of species A, species B, kappa, gene A and gene B."""
    starts = (" ".join(filter(None, row)) for row in rows.top.values())
    return all(re.fullmatch(r"\d\d? \d\d? [\d.]+ \d+ \d+", start) for start in starts)


def coupled_genes(rows: Rows, species: list[str]) -> Rows:
    """Turn a coupling file into a column per species. Its species are numbered from 1."""
    table = rows.cells.pivot(index="line", columns="column", values="text")
    numbers = {str(at + 1): at for at in range(len(species))}
    unknown = ~table[[0, 1]].isin(list(numbers)).all(axis=1) | (table[0] == table[1])
    if unknown.any():
        raise InputError(
            f"{rows.path}, line {unknown.idxmax()}: expected two of the species 1 to {len(species)}"
        )
    if table[2].nunique() > 1:
        raise InputError(f"{rows.path}: its rows differ in kappa, but a study has one `kappa`")
    ends = [
        pd.DataFrame({"column": table[at].map(numbers), "text": table[at + 3]}) for at in (0, 1)
    ]
    cells = pd.concat(ends).reset_index()
    return Rows(
        rows.path,
        cells,
        {0: [name if at in set(cells["column"]) else "" for at, name in enumerate(species)]},
    )
