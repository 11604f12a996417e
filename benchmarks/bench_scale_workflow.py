"""The two largest inputs of bench_scale, from text files to figures through the workflow."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench_scale import rand_index, ten_species, twenty_conditions
from crossmod.store import read_tsv
from harness import Row
from scoring import mean_f1
from workflow_runs import beside_first_release, write_conditions, write_species

MODULES = "results/mine/modules.tsv"


def across_conditions(folder: Path) -> Iterator[Row]:
    task, data = "60,000 genes x 100 x 20", twenty_conditions(60_000)
    write_conditions(folder, data.expression)
    yield from beside_first_release(task, folder)
    yield Row(task, "F1", mean_f1(data.truth, read_tsv(folder / MODULES)))


def across_species(folder: Path) -> Iterator[Row]:
    task, data = "10 species x 34,000 genes", ten_species(34_000)
    write_species(folder, data.expression, data.orthologs)
    yield from beside_first_release(task, folder)
    yield Row(task, "ARI", rand_index(data.truth, read_tsv(folder / MODULES)))


def run() -> Iterator[Row]:
    for study in (across_conditions, across_species):
        with tempfile.TemporaryDirectory() as folder:
            yield from study(Path(folder))
