import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from crossmod import InputError
from crossmod.model import Findings
from crossmod.read import single_cells

COUNTS = np.random.default_rng(0).poisson(0.7, (243, 30)).astype(np.float32)
# The last three cells are all that their donor has.
CELLS = pd.DataFrame({"donor": np.arange(243) // 40, "type": np.arange(243) % 2}).astype(str)
STUDY = {"sample": "donor", "condition": "type"}


def write_anndata(path, matrices):
    with h5py.File(path, "w") as file:
        for name, matrix in matrices.items():
            if sparse.issparse(matrix):
                file.create_group(name).attrs["encoding-type"] = f"{matrix.format}_matrix"
                for part in ("data", "indices", "indptr"):
                    file[f"{name}/{part}"] = getattr(matrix, part)
            else:
                file[name] = matrix
        for name, count, columns in [("obs", len(CELLS), [*CELLS]), ("var", COUNTS.shape[1], [])]:
            file[f"{name}/_index"] = [f"{name}{at}" for at in range(count)]
            file[name].attrs.update({"_index": "_index", "column-order": columns})
        for name, column in CELLS.items():
            file[f"obs/{name}/codes"], levels = pd.factorize(column)
            file[f"obs/{name}/categories"] = levels.tolist()
    return str(path)


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array, sparse.csc_array])
def test_counts_are_summed_by_sample_and_condition(tmp_path, monkeypatch, stored):
    monkeypatch.setattr(single_cells, "VALUES_AT_ONCE", 500)
    matrices = {"X": np.log1p(COUNTS), "layers/umi": stored(COUNTS)}
    path, findings = write_anndata(tmp_path / "cells.h5ad", matrices), Findings()
    measured, _ = single_cells.read_pseudobulk(path, STUDY, "expression", findings)
    expected = pd.DataFrame(COUNTS).groupby(CELLS["donor"] + " " + CELLS["type"]).sum()[:12]
    assert list(measured.values) == list(expected.index)
    np.testing.assert_array_equal(measured.values, expected.T)
    assert findings.details()["name"].tolist() == ["6 0", "6 1"]


@pytest.mark.parametrize(
    ("values", "study", "cause"),
    [
        (np.log1p(COUNTS), STUDY, "no raw counts"),
        (COUNTS, {}, "set `sample`"),
        (COUNTS, {"sample": "patient"}, r"no column 'patient'.*'donor'"),
    ],
)
def test_what_cannot_be_summed_is_named(tmp_path, values, study, cause):
    path = write_anndata(tmp_path / "cells.h5ad", {"X": values})
    with pytest.raises(InputError, match=cause):
        single_cells.read_pseudobulk(path, study, "expression", Findings())
