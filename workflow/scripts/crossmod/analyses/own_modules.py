"""Modules that come from elsewhere, in place of the search: a user's file, or a baseline's."""

from typing import Any

import pandas as pd

from crossmod.analyses.baseline_modules import require_small_enough
from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.defaults import Options
from crossmod.errors import InputError
from crossmod.model import Dataset, Findings
from crossmod.read.modules import load_modules, numbered_by_size

ANALYSIS = Analysis(
    "Modules",
    when=lambda study: "modules" in study,
    of_modules=False,
    alone=True,
    parallel=True,
    settings=["correlation"],
    megabytes=lambda study, genes: (
        max(genes) ** 2 * 8e-6 if study["modules"] in ("wgcna", "diffcoex") else 0
    ),
    tables={"modules": Result("Genes"), "module_summary": Result("Modules")},
)
SOURCES = {
    "wgcna": (
        "The modules were found by crossmod's implementation of WGCNA (Langfelder and Horvath "
        "2008), at a power of 6."
    ),
    "diffcoex": (
        "The modules were found by crossmod's implementation of DiffCoEx (Tesson et al. 2010), at "
        "a power of 6."
    ),
}
ACROSS_SPECIES = (
    "A module was called conserved if its ortholog families were joined by more edges than 10,000 "
    "random sets of like degrees in the networks of two or more species, at a false discovery "
    "rate of 5% (Benjamini and Hochberg 1995)."
)
ACROSS_CONDITIONS = (
    "In each condition, a module's mean correlation was compared with that of random genes of "
    "like expression. It was called differential if that correlation differed between conditions "
    "in a permutation test over subjects, at a false discovery rate of 2% (Benjamini and Hochberg "
    "1995), and was in some condition under 70% of that in another."
)
SAME_SAMPLES = (
    "These modules were tested in samples that may have helped to define them. If so, they are "
    "present and differ more readily than modules from other data would."
)


def read(study: Options, dataset: Dataset, findings: Findings) -> pd.DataFrame | None:
    if study.get("coexpression"):
        raise InputError("`modules` needs expression tables, not co-expression matrices")
    if study["modules"] not in SOURCES:
        return load_modules(study["modules"], dataset, findings, study.get("module_column"))
    if study["modules"] == "diffcoex" and (dataset.across_species or len(dataset.groups) < 2):
        raise InputError("`modules: diffcoex` needs two or more conditions")
    require_small_enough(study, dataset)
    return None


def run(inputs: Inputs) -> dict[str, Any]:
    # These bring numba, which reading does not need.
    from crossmod.sets.given_conservation import judge_across_species
    from crossmod.sets.given_difference import judge_across_conditions

    study, dataset = inputs.study, inputs.dataset
    members = (
        _baseline(study["modules"], dataset)
        if study["modules"] in SOURCES
        else inputs.read("own_modules")
    )
    if dataset.across_species:
        modules, summary = judge_across_species(members, inputs.genes, inputs.graph, study["seed"])
    else:
        modules, summary = judge_across_conditions(
            members, dataset, study["correlation"], study["seed"], inputs.threads
        )
    summary["name"] = summary["module"].map(members.groupby("module")["name"].first())
    source = SOURCES.get(study["modules"], "The modules were supplied, and not sought.")
    return {
        "modules": modules,
        "module_summary": summary,
        "methods": f"{source} {ACROSS_SPECIES if dataset.across_species else ACROSS_CONDITIONS}",
        "warnings": [] if dataset.across_species else [SAME_SAMPLES],
    }


def _baseline(method: str, dataset: Dataset) -> pd.DataFrame:
    from crossmod.baselines import diffcoex, wgcna

    find = wgcna.consensus_modules if method == "wgcna" else diffcoex.differential_modules
    found = []
    for genome in filter(dataset.groups_of, dataset.genomes):
        genes = dataset.genomes[genome].genes.intersection(
            dataset.matrices[dataset.groups_of(genome)[0]].index
        )
        labels = find(
            [dataset.adjusted[group].loc[genes].to_numpy() for group in dataset.groups_of(genome)]
        )
        names = [f"{genome} {method} {label}".strip() for label in labels]
        found.append(pd.DataFrame({"genome": genome, "name": names, "gene": genes})[labels > 0])
    return numbered_by_size(pd.concat(found))
