"""AnnData files, summed to pseudobulk a block of cells at a time.

The layout is that of the anndata package's documentation, from its version 0.8.
"""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.errors import InputError, naming
from crossmod.expression.sheet import ROLES
from crossmod.model import Findings
from crossmod.read.matrix import Measured
from crossmod.read.sheets import Sheet
from crossmod.read.table import Table

COUNTS = ["layers/counts", "raw/X", "X"]
LEAST_CELLS = 10
VALUES_AT_ONCE = 2**23
MOST_SUMS = 400_000_000


def read_pseudobulk(
    path: str, settings: Mapping[str, Any], source: str, findings: Findings
) -> tuple[Measured, Sheet]:
    """Sum the cells of each sample in each condition. Give the counts, and their sheet."""
    with _opened(path) as file, naming(path):
        cells, place = _frame(file, "obs"), _counts_in(file, settings.get("layer"))
        roles = {role: settings[role] for role in ROLES if role in settings}
        if unknown := [name for name in roles.values() if name not in cells]:
            raise InputError(f"its `obs` has no column {unknown[0]!r}. It has {[*cells]}.")
        if not roles.keys() & {"sample", "subject"}:
            raise InputError(
                "set `sample` to the column of `obs` that names each cell's sample: one of "
                f"{[*cells]}"
            )
        keys = [roles.get("sample") or roles["subject"], *filter(None, [roles.get("condition")])]
        labels = cells[keys[0]].astype(str)
        if len(keys) > 1:
            labels = labels + " " + cells[keys[1]].astype(str)
        sizes = labels.value_counts(sort=False).sort_index()
        least = settings.get("min_cells", LEAST_CELLS)
        findings.note(source, "cells read", len(cells), f"counts from {place}")
        findings.note_each(
            source,
            f"samples of under {least} cells",
            sizes.index[sizes < least],
            "dropped",
            check=True,
        )
        names = sizes.index[sizes >= least]
        genes = _frame(file, "raw/var" if place == "raw/X" else "var")
        if not 0 < len(names) * len(genes) <= MOST_SUMS:
            raise InputError(
                f"{keys} give {len(names):,} samples of {least} cells or more. Check them and "
                "`min_cells`."
            )
        sums = _sum_cells(file[place], names.get_indexer(labels), len(names), len(genes))
    by_sample = cells.groupby(labels)
    shared = by_sample.first().loc[names, by_sample.nunique().max() <= 1]
    shared = shared.loc[:, (shared.nunique() > 1) | shared.columns.isin(roles.values())]
    roles.setdefault("subject", keys[0])
    shared = shared.assign(**{role: shared[name] for role, name in roles.items() if name in shared})
    shared = shared.drop(
        columns=[name for name in roles.values() if name not in ROLES], errors="ignore"
    ).assign(sample=names)
    text = shared.astype(str).set_axis(range(shared.shape[1]), axis=1).reset_index(drop=True)
    sheet = Sheet(Table(Path(path), list(shared), text, "\t", (".", None)), {"sample": "sample"})
    symbols = genes.rename(columns={"feature_name": "gene_name"}).select_dtypes(
        exclude=["number", "bool"]
    )
    return Measured(
        pd.DataFrame(sums.T, genes.index, names.rename(None), copy=False), symbols
    ), sheet


def cell_columns(path: str) -> list[str]:
    with _opened(path) as file, naming(path):
        return list(_frame(file, "obs"))


def _opened(path: str) -> h5py.File:
    try:
        return h5py.File(path)
    except OSError as error:
        raise InputError(f"{path}: is not an AnnData file ({error})") from None


def _counts_in(file: h5py.File, layer: str | None) -> str:
    if layer:
        if (place := layer if layer in COUNTS else f"layers/{layer}") not in file:
            raise InputError(f"has no layer {layer!r}. It has {[*file.get('layers', [])]}.")
        return place
    for place in [*COUNTS, *(f"layers/{name}" for name in file.get("layers", []))]:
        if place in file:
            stored = file[place]
            values = stored["data"][:100_000] if isinstance(stored, h5py.Group) else stored[:20]
            if values.size and values.min() >= 0 and (values == np.round(values)).all():
                return place
    raise InputError("holds no raw counts, which pseudobulk needs. Set `layer` to the one to sum.")


def _frame(file: h5py.File, name: str) -> pd.DataFrame:
    group = file.get(name)
    if not isinstance(group, h5py.Group) or "_index" not in group.attrs:
        raise InputError(f"has no `{name}` in today's layout. Save it again with a recent anndata.")
    index = pd.Index(_column(group[group.attrs["_index"]]), dtype=str)
    return pd.DataFrame({key: _column(group[key]) for key in group.attrs["column-order"]}, index)


def _column(stored: h5py.Group | h5py.Dataset) -> Any:
    if isinstance(stored, h5py.Dataset):
        values = stored.asstr()[:] if h5py.check_string_dtype(stored.dtype) else stored[:]
        if "categories" not in stored.attrs:
            return values
        return pd.Categorical.from_codes(values, _column(stored.file[stored.attrs["categories"]]))
    if "codes" in stored:
        return pd.Categorical.from_codes(stored["codes"][:], _column(stored["categories"]))
    return pd.Series(_column(stored["values"])).mask(stored["mask"][:]).to_numpy()


def _sum_cells(
    stored: h5py.Group | h5py.Dataset, samples: NDArray[np.intp], count: int, genes: int
) -> NDArray[np.float64]:
    """Give samples by genes. A cell of sample -1 is left out."""
    used = np.flatnonzero(samples >= 0)
    adding = sparse.csc_array((np.ones(len(used)), (samples[used], used)), (count, len(samples)))
    sums = np.zeros((count, genes))
    if isinstance(stored, h5py.Dataset):
        for start in range(0, len(samples), step := max(1, VALUES_AT_ONCE // genes)):
            sums += adding[:, start : start + step] @ stored[start : start + step]
        return sums
    by_cell, starts = stored.attrs["encoding-type"] == "csr_matrix", stored["indptr"][:]
    cuts = np.unique(
        [*np.searchsorted(starts, range(0, starts[-1], VALUES_AT_ONCE)), len(starts) - 1]
    )
    for first, last in pairwise(cuts):
        span = slice(starts[first], starts[last])
        parts = stored["data"][span], stored["indices"][span], starts[first : last + 1] - span.start
        block = sparse.csr_array(parts, (last - first, genes if by_cell else len(samples)))
        if by_cell:
            part = (adding[:, first:last].tocsr() @ block).tocoo()
            sums[part.coords] += part.data
        else:
            sums[:, first:last] += (block @ adding.T).toarray().T
    return sums
