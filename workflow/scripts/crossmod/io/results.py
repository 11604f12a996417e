"""The workflow's own files: TSV tables, and NumPy archives of matrices."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

# Columns of names, which must not be read back as numbers or as missing.
TEXT_COLUMNS = [
    *("gene", "gene_a", "gene_b", "species", "species_a", "species_b", "condition", "conditions"),
    *("sample", "subject", "group", "trait", "term", "name", "collection", "label", "class"),
    *("network", "dataset"),
]
# A spreadsheet would run such a cell as a formula. A leading apostrophe keeps it text.
FORMULA = r"'*[=+\-@](?![\d.]*$)"


def write_tsv(table: pd.DataFrame, path: str | Path) -> None:
    table = _edit_text(table, f"^(?={FORMULA})", "'")
    table.to_csv(path, sep="\t", index=False, float_format=_rounded, lineterminator="\n")


def read_tsv(path: str | Path) -> pd.DataFrame:
    text = dict.fromkeys(TEXT_COLUMNS, str)
    table = pd.read_csv(path, sep="\t", dtype=text, keep_default_na=False, na_values=[""])
    return _edit_text(table, f"^'(?={FORMULA})", "")


def _rounded(value: float) -> str:
    return repr(float(f"{value:.8g}"))


def _edit_text(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    table = table.copy(deep=False)
    for at, dtype in enumerate(table.dtypes):
        if dtype.kind == "O":
            column = table.iloc[:, at].astype("str")
            if pd.Series(column.unique()).str.match(pattern).any():
                column = column.str.replace(pattern, replacement, regex=True)
            table.isetitem(at, column)
    return table.set_axis(
        table.columns.astype(str).str.replace(pattern, replacement, regex=True), axis=1
    )


def save_matrices(matrices: Mapping[str, pd.DataFrame], path: str | Path) -> None:
    """Store named genes-by-samples frames without rounding."""
    arrays: dict[str, Any] = {"names": np.array(list(matrices), dtype=str)}
    for at, matrix in enumerate(matrices.values()):
        arrays[f"values{at}"] = matrix.to_numpy()
        arrays[f"genes{at}"] = matrix.index.to_numpy(dtype=str)
        arrays[f"samples{at}"] = matrix.columns.to_numpy(dtype=str)
    np.savez(path, **arrays)


def load_matrices(path: str | Path) -> dict[str, pd.DataFrame]:
    with np.load(path) as arrays:
        return {
            str(name): pd.DataFrame(
                arrays[f"values{at}"], arrays[f"genes{at}"], arrays[f"samples{at}"], copy=False
            )
            for at, name in enumerate(arrays["names"])
        }


def load_genes(path: str | Path) -> pd.Index:
    """Give the genes that stored conditions share, without reading their values."""
    with np.load(path) as arrays:
        return pd.Index(arrays["genes0"], dtype=str)


def load_batches(paths: Sequence[str], runs: int) -> dict[str, Any]:
    """Join batches of annealing runs, and keep the first `runs`."""
    joined: dict[str, Any] = {}
    filled = 0
    for path in paths:  # one at a time, so that the labels are never held twice
        with np.load(path) as batch:
            for key in batch:
                part = batch[key][: runs - filled]
                if key not in joined:
                    joined[key] = np.empty((runs, *part.shape[1:]), part.dtype)
                joined[key][filled : filled + len(part)] = part
        filled += len(part)
    return {key: whole[:filled] for key, whole in joined.items()}
