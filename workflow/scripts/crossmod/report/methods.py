"""The Methods paragraph of a study, and the references that it cites."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from crossmod import __version__
from crossmod.defaults import settings_of
from crossmod.model import Dataset
from crossmod.report.wording import counted

TRANSFORMS = {
    "none": "were used on the scale given",
    "log2": "were transformed to log2(x + 1)",
    "log_cpm": "were normalised for library size and converted to log2 counts per million",
}
SOFTWARE = [
    "snakemake",
    "numpy",
    "scipy",
    "numba",
    "pandas",
    "goatools",
    "statsmodels",
    "matplotlib",
    "seaborn",
]


def software_versions() -> dict[str, str]:
    return {"crossmod": __version__} | {name: version(name) for name in SOFTWARE}


def what_went_in(dataset: Dataset) -> str:
    sizes = {name: matrix.shape[1] for name, matrix in dataset.matrices.items()}
    if dataset.across_species:
        parts = [
            (
                f"{name} ({counted(len(genome.genes), 'gene')}, "
                f"{counted(sizes[name], 'sample') if name in sizes else 'as a network'})"
            )
            for name, genome in dataset.genomes.items()
        ]
        return (
            f"The study has {len(parts)} species: {', '.join(parts)}. They are linked by "
            f"{counted(sum(map(len, dataset.orthologs)), 'pair')} of orthologs."
        )
    (genome,) = dataset.genomes.values()
    genes = f"The study has {counted(len(genome.genes), 'gene')}"
    if not dataset.scales:
        return f"{genes} in {counted(len(sizes), 'condition')}: {', '.join(sizes)}."
    groups = (
        f", from {len(sizes)} conditions: "
        f"{', '.join(f'{name} ({size})' for name, size in sizes.items())}"
    )
    return f"{genes} in {counted(sum(sizes.values()), 'sample')}{groups if len(sizes) > 1 else ''}."


def data_methods(study: Mapping[str, Any], dataset: Dataset) -> Iterator[str]:
    if study.get("data") == "simulated":
        yield "The data are simulated."
    yield (
        f"The analysis used crossmod {__version__}, run by Snakemake {version('snakemake')} "
        f"(Mölder et al. 2021) with the seed {study['seed']}."
    )
    yield what_went_in(dataset)
    for genome in dataset.genomes:
        if not (groups := [name for name in dataset.groups_of(genome) if name in dataset.scales]):
            continue
        settings, transform = settings_of(study, genome), dataset.scales[groups[0]].transform
        steps = [f"values {TRANSFORMS[transform]}"]
        if "min_expression" in settings:
            steps.append(
                f"genes had to reach {settings['min_expression']} in a quarter of the samples"
            )
        elif transform == "log_cpm" and study["mode"] == "refined":
            steps.append("genes that were barely seen were left out")
        if covariates := dataset.covariates[groups[0]]:
            steps.append(f"covariates ({', '.join(covariates)}) were regressed out")
        yield f"In {genome or 'each condition'}, {'; '.join(steps)}."
    if "top_genes" in study:
        yield f"At most the {study['top_genes']:,} genes that vary most were used."
    if study.get("core"):
        yield "Only genes that have an ortholog were used."


def references_in(paragraphs: Sequence[str]) -> list[tuple[str, str]]:
    known = yaml.load(Path(__file__).with_name("references.yaml").read_bytes(), yaml.CSafeLoader)
    return [
        (f"{authors}. {text}", doi)
        for authors, (text, doi) in known.items()
        if any(authors in own for own in paragraphs)
    ]
