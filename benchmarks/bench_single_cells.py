"""A simulated AnnData file of 200,000 cells x 20,000 genes, through the workflow."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import h5py
import numpy as np

from crossmod.store import read_tsv
from harness import Row
from scoring import gene_sets, jaccard
from workflow_runs import STUDY, run_workflow, write_study

DONORS, TYPES, CELLS_EACH, GENES, READS = 50, 4, 1000, 20_000, 1000
MODULES, SIZE = 10, 100


def write_cells(path: Path) -> None:
    """Each module varies between the donors of a cell type. A read is an entry of its own."""
    rng, cells = np.random.default_rng(0), DONORS * TYPES * CELLS_EACH
    levels = rng.normal(size=GENES)
    with h5py.File(path, "w") as file:
        counts = file.create_group("X")
        counts.attrs.update({"encoding-type": "csr_matrix", "shape": (cells, GENES)})
        counts["indptr"] = np.arange(cells + 1) * READS
        counts.create_dataset("data", (cells * READS,), np.float32, fillvalue=1)
        indices = counts.create_dataset("indices", (cells * READS,), np.int32)
        for start in range(0, cells * READS, reads := CELLS_EACH * READS):
            logs = levels + rng.normal(0, 0.2, GENES)
            logs[: MODULES * SIZE] += rng.normal(0, 0.5, MODULES).repeat(SIZE)
            drawn = rng.multinomial(reads, np.exp(logs) / np.exp(logs).sum())
            indices[start : start + reads] = rng.permutation(np.arange(GENES).repeat(drawn))
        donors, types = np.divmod(np.arange(cells) // CELLS_EACH, TYPES)
        columns = {"obs/_index": np.arange(cells), "obs/donor": donors, "obs/type": types}
        for name, values in (columns | {"var/_index": np.arange(GENES)}).items():
            file[name] = np.char.add(name[4:].replace("_index", "id"), values.astype(str)).astype(
                "S"
            )
        file["obs"].attrs.update({"_index": "_index", "column-order": ["donor", "type"]})
        file["var"].attrs.update({"_index": "_index", "column-order": []})


def run() -> Iterator[Row]:
    task = f"{DONORS * TYPES * CELLS_EACH:,} cells x {GENES:,} genes"
    with tempfile.TemporaryDirectory() as name:
        write_cells((folder := Path(name)) / "cells.h5ad")
        study = {"expression": "cells.h5ad", "sample": "donor", "condition": "type"}
        write_study(folder, {"method": "c3d", **study}, {})
        yield from run_workflow(task, folder, *STUDY)
        found = gene_sets(read_tsv(folder / "results/mine/modules.tsv"))
    planted = [{f"id{gene}" for gene in own} for own in np.arange(MODULES * SIZE).reshape(-1, SIZE)]
    least = jaccard(planted, found).max(axis=1).min()
    yield Row(task, "least Jaccard index", least, note=f"{len(found)} modules, {MODULES} planted")
