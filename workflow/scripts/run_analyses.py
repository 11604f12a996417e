from pathlib import Path
from typing import TYPE_CHECKING

from crossmod.analyses.inputs import Inputs
from crossmod.analyses.runner import run_analyses
from crossmod.defaults import Options
from crossmod.job import logged
from crossmod.store import save

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job, notes = snakemake.params.job, Path(snakemake.output[0])
    inputs = Inputs(
        Options(job["study"]),
        notes.parents[2],
        job["tables"],
        snakemake.params.batches,
        snakemake.threads,
    )
    save(run_analyses(job["analyses"], inputs), notes)
