"""Check all of a study's inputs before any analysis starts."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from crossmod.errors import InputError
from crossmod.expression.covariates import (
    LEAST_FREEDOM,
    NOT_COVARIATES,
    choose_covariates,
    covariate_basis,
)
from crossmod.inputs.comparison import comparison_design
from crossmod.inputs.conditions import load_conditions
from crossmod.inputs.findings import Findings
from crossmod.inputs.gene_map import load_gene_map
from crossmod.inputs.gene_sets import load_collections
from crossmod.inputs.go import load_go
from crossmod.inputs.interactions import load_interactions
from crossmod.inputs.ncrna import load_ncrna
from crossmod.inputs.orthologs import load_orthologs
from crossmod.inputs.regulators import load_regulators
from crossmod.inputs.replication import load_replication
from crossmod.inputs.similarity import load_similarity
from crossmod.inputs.species import check_species_inputs
from crossmod.io.obo import Ontology, read_ontology

Study = Mapping[str, Any]


def check_study(study: Study) -> Findings:
    with Findings() as findings:
        ontology = None
        if "ontology" in study:
            with findings.checking("ontology"):
                ontology = read_ontology(study["ontology"])
        if study["method"] == "orthoclust":
            _check_species_annotation(
                study, check_species_inputs(study, findings), ontology, findings
            )
        else:
            _check_conditions(study, ontology, findings)
    return findings


def _check_conditions(study: Study, ontology: Ontology | None, findings: Findings) -> None:
    matrices, samples = load_conditions(study, findings)
    chosen = choose_covariates(samples, study.get("covariates"))
    traits = [name for name in samples if name not in (*NOT_COVARIATES, *chosen)]
    findings.note_each("samples", "covariates", chosen, "regressed out within each condition")
    findings.note_each("samples", "traits", traits, "kept in; list them under `covariates` if not")
    if not study["coexpression"]:
        for name, own in samples.groupby("condition", sort=False):
            with findings.checking(str(name)):
                _require_enough_samples(own, chosen, halved=study["mode"] == "refined")
    measured = next(iter(matrices.values())).index
    if "differential_expression" in study["analyses"]:
        with findings.checking("differential_expression"):
            comparison_design(study, samples, findings)
    with findings.checking("gene_map"):
        gene_map = load_gene_map(study.get("gene_map"), measured, findings)
        load_collections(study, gene_map, ontology, findings)
        if "interactions" in study:
            with findings.checking("interactions"):
                load_interactions(study["interactions"], gene_map, findings)
        for name, dataset in study.get("replication", {}).items():
            with findings.checking(f"replication {name}"):
                load_replication(name, dataset, gene_map, findings)


def _require_enough_samples(samples: pd.DataFrame, covariates: list[str], *, halved: bool) -> None:
    """Refuse a condition that is too small for C3D, however its subjects may be `halved`."""
    needed = covariate_basis(samples[covariates]).shape[1] + LEAST_FREEDOM
    remedies = ["Add samples", *(["list fewer `covariates`"] if covariates else [])]
    if halved:
        needed += 1 + LEAST_FREEDOM  # the second half has a mean of its own
        remedies.append("use `mode: paper`")
    if len(samples) < needed:
        why = ", as `mode: refined` tests on each half of them" if halved else ""
        raise InputError(
            f"has {len(samples)} samples, and at least {needed} are needed{why}. "
            f"{', or '.join(remedies)}."
        )
    if halved and "subject" in samples and samples["subject"].eq(samples["subject"].iloc[0]).all():
        raise InputError(
            "all its samples are of one subject, and `mode: refined` tests on each half of the "
            "subjects. Check the sample sheet's `subject`, or use `mode: paper`."
        )


def _check_species_annotation(
    study: Study, genes: Mapping[str, pd.Index], ontology: Ontology | None, findings: Findings
) -> None:
    for name, known in genes.items():
        own = study["species"][name]
        if "go" in own and ontology:
            with findings.checking(f"{name} go"):
                load_go(own["go"], ontology, known, f"{name} go", findings, of=name)
        if "regulators" in own:
            with findings.checking(f"{name} regulators"):
                load_regulators(own["regulators"], known, name, findings)
        if "ncrna_expression" in own:
            with findings.checking(f"{name} ncRNAs"):
                load_ncrna(study, name, findings)
    for key, load in {"metagenes": load_orthologs, "similarity": load_similarity}.items():
        if key in study and len(genes) == len(study["species"]):
            with findings.checking(key):
                load(study[key], genes, key, findings)
