"""Recognise a table that would be analysed without complaint, and give wrong modules."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError, examples, naming
from crossmod.expression.transforms import HIGHEST_LOG, choose_transform

SAMPLES_HEADER = re.compile(r"\W*sample[\W_]*(s|id|name)?\W*", re.IGNORECASE)
GENES_HEADER = re.compile(r"gene|probe|symbol|feature|transcript|entrez", re.IGNORECASE)
SAMPLE_ID = re.compile(r"(GSM|[SED]R[RXS]|SAM[NED]A?|[Ss]|[Ss]ample[ _.-]?)\d+|(TCGA|GTEX)[-.].+")
GENE_ID = re.compile(r"(ENS[A-Z]*[GT]|FBgn|WBGene|ILMN_|AT\dG)\d{5,}.*|.+_at|(?i:gene)[_-]?\d+")
# Every species expresses ribosomal proteins, but a study's samples can be named like them.
GENE_ID_OR_RIBOSOMAL = re.compile(rf"{GENE_ID.pattern}|(?i:rp[ls]-?\d\d?[ab]?)")
MANY_COLUMNS, MANY_TIMES = 1000, 10
TRANSPOSE = "Transpose it, so that the genes are in rows."


def refuse_unprepared(tables: Mapping[str, pd.DataFrame]) -> None:
    """Refuse the Python API's tables if they hold raw counts or have their genes in columns."""
    refuse_transposed_together(tables)
    for name, table in tables.items():
        values = table.select_dtypes("number").to_numpy(dtype=float, na_value=np.nan)
        if not values.size or not np.isfinite(values).all():
            continue  # the methods name these faults themselves
        with naming(name):
            rows, columns = map(str, table.index), map(str, table.columns)
            refuse_transposed(str(table.index.name or ""), list(rows), list(columns), values)
            if values.max() > HIGHEST_LOG and choose_transform(values)[0] == "log_cpm":
                raise InputError(
                    "the values look like raw counts, whose correlations follow the depth of "
                    "sequencing. Give logs, such as log2(counts per million + 1), or use a study "
                    "file, which transforms them for you."
                )


def refuse_transposed_together(tables: Mapping[str, pd.DataFrame]) -> None:
    """Conditions share their genes and not their samples, which tells the two apart."""
    if len(tables) < 2:
        return
    first, second, *_ = tables.values()
    rows, columns = (a.isin(b).mean() for a, b in zip(first.axes, second.axes, strict=True))
    if rows < 0.1 and columns > 0.9 and first.shape[1] > first.shape[0]:
        raise InputError(
            f"{examples(tables)} share their columns and not their rows, so the rows seem to be "
            "samples. Transpose them, so that the genes are in rows."
        )


def refuse_transposed(
    corner: str, rows: Sequence[str], columns: Sequence[str], values: NDArray[np.float64]
) -> None:
    """Judge by the names on both axes, and by shape and levels unless the `corner` says genes."""
    is_wide = len(columns) > len(rows)
    is_gene = (GENE_ID_OR_RIBOSOMAL if is_wide else GENE_ID).fullmatch
    names_are_silent = not (
        GENES_HEADER.search(corner)
        or any(map(is_gene, rows))
        or all(map(SAMPLE_ID.fullmatch, columns))
    )
    remedy = TRANSPOSE
    if is_wide and SAMPLES_HEADER.fullmatch(corner):
        reason = f"they stand under {corner!r}"
    elif all(map(SAMPLE_ID.fullmatch, rows)) and not all(map(SAMPLE_ID.fullmatch, columns)):
        reason = f"they are named {examples(rows, 3)}"
    elif len(genes := [*filter(is_gene, columns)]) >= 10 and not any(map(is_gene, rows)):
        reason = f"its columns are named {examples(genes, 3)}"
    elif is_wide and names_are_silent and (reason := _shaped_like_samples(values)):
        remedy += " If they are already, name the column of their ids 'gene'."
    else:
        return
    raise InputError(f"its {len(rows):,} rows seem to be samples, since {reason}. {remedy}")


def _shaped_like_samples(values: NDArray[np.float64]) -> str:
    rows, columns = values.shape
    if columns >= max(MANY_COLUMNS, MANY_TIMES * rows):
        return f"it has {columns:,} columns"
    # Genes differ in level far more than samples do.
    filled = np.nan_to_num(values)
    by_row, by_column = filled.mean(axis=1).var(), filled.mean(axis=0).var()
    if by_column > max(MANY_TIMES * by_row, filled.var() / 2):
        return "its columns differ in level as genes do, and its rows do not"
    return ""


def listed_members(modules: pd.DataFrame) -> pd.DataFrame:
    """Take the API's rows of module and gene, without module 0."""
    if not isinstance(modules, pd.DataFrame) or not {"module", "gene"} <= set(modules.columns):
        raise InputError("`modules` must be a data frame with the columns module and gene.")
    members = modules[["module", "gene"]].dropna().astype({"gene": str})
    return members[members["module"].astype(str) != "0"].drop_duplicates()


def numeric_table(name: str, table: pd.DataFrame) -> pd.DataFrame:
    """Take one of the API's tables as numbers by gene id. It may have missing values."""
    if not isinstance(table, pd.DataFrame) or table.select_dtypes("number").shape != table.shape:
        raise InputError(f"`{name}` must be a data frame of numbers, genes by samples.")
    if table.index.has_duplicates:
        raise InputError(
            f"`{name}` repeats the gene ids {examples(table.index[table.index.duplicated()])}."
        )
    refuse_unprepared({name: table})
    return table.astype(float).set_axis(table.index.astype(str))


def complete_table(name: str, table: pd.DataFrame) -> pd.DataFrame:
    """Do as `numeric_table`, and fill each gene's missing values with its mean."""
    table = numeric_table(name, table).dropna(how="all")
    if table.shape[1] < 4:
        raise InputError(
            f"`{name}` has {table.shape[1]} samples, and correlations need at least 4."
        )
    return (
        table.mask(table.isna(), table.mean(axis=1), axis=0)
        if table.isna().any(axis=None)
        else table
    )
