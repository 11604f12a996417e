from pathlib import Path
from typing import TYPE_CHECKING

from crossmod.job import logged
from crossmod.read.conditions import read_conditions
from crossmod.read.species import read_species
from crossmod.store import save

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    study = snakemake.params.study
    dataset = (
        read_species(study) if "species" in study else read_conditions(study, snakemake.threads)
    )
    save(dataset, snakemake.output.dataset)
    # For the memory that later jobs ask for.
    sizes = (str(len(genome.genes)) for genome in dataset.genomes.values())
    Path(snakemake.output.sizes).write_text(" ".join(sizes))
