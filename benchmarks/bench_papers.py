"""The whole `papers` target, in an empty folder."""

import shutil
from collections.abc import Iterator

from harness import ROOT, Row
from workflow_runs import run_workflow


def run() -> Iterator[Row]:
    folder = ROOT / "benchmarks/results/papers"  # kept, for its results and jobs.tsv
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    yield from run_workflow("papers", folder, "papers")
