"""Small studies, written as a user would write them."""

import pandas as pd
import yaml

from crossmod.analyses.declaration import analyses_of, reads_files
from crossmod.analyses.runner import read_inputs
from crossmod.model import Findings
from crossmod.read.conditions import read_conditions
from crossmod.read.gene_map import load_genome
from crossmod.read.species import read_species
from crossmod.simulation.conditions import Planted, simulate_conditions
from crossmod.simulation.species import simulate_species
from crossmod.study.files import read_study

SPECIES = simulate_species(["cat", "dog"], genes=300, samples=20)
CONDITIONS = simulate_conditions(
    {"liver": 30, "heart": 25, "lung": 20},
    [Planted(0.7, {"liver": range(40), "heart": range(40), "lung": range(40)})],
    genes=600,
)


def write_study(path, study):
    path.write_text(yaml.safe_dump(study, sort_keys=False, allow_unicode=True), encoding="utf-8")
    return path


def species_study(folder, name="pets", **settings):
    for species, matrix in SPECIES.expression.items():
        if not (folder / f"{species}.tsv").exists():
            matrix.to_csv(folder / f"{species}.tsv", sep="\t")
            SPECIES.orthologs[0].to_csv(folder / "orthologs.tsv", sep="\t", index=False)
    study = {
        "method": "orthoclust",
        "species": {species: {"expression": f"{species}.tsv"} for species in SPECIES.expression},
        "orthologs": ["orthologs.tsv"],
        "runs": 4,
    }
    return write_study(folder / f"{name}.yaml", study | settings)


def conditions_study(folder, name="organs", **settings):
    for condition, matrix in CONDITIONS.expression.items():
        if not (folder / f"{condition}.tsv").exists():
            matrix.to_csv(folder / f"{condition}.tsv", sep="\t")
    files = {condition: f"{condition}.tsv" for condition in CONDITIONS.expression}
    return write_study(folder / f"{name}.yaml", {"method": "c3d", "conditions": files} | settings)


def load_study(study):
    """Read a study's settings as the workflow's first two jobs do: its Dataset and annotation."""
    dataset = (read_species if study.across_species else read_conditions)(study.of_data())
    with dataset.findings as findings:
        readers = list(filter(reads_files, analyses_of(study)))
        return dataset, read_inputs(readers, study, dataset, findings)


def dataset_of(folder, **study):
    return load_study(read_study(write_study(folder / "study.yaml", study)).settings)[0]


def genome_of(ids, gene_map=None):
    return load_genome(pd.Index(ids, dtype=str), gene_map and str(gene_map), Findings(), "gene_map")


def genomes_of(ids_by_species):
    return {name: genome_of(ids) for name, ids in ids_by_species.items()}
