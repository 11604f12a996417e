"""The Dataset of a cross-species study."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from crossmod.defaults import settings_of
from crossmod.errors import InputError
from crossmod.expression.covariates import adjust, choose_covariates
from crossmod.model import Dataset, Findings, Genome
from crossmod.read.gene_map import load_genome
from crossmod.read.groups import note_roles, prepare_groups, read_described
from crossmod.read.ids import tidy_ids
from crossmod.read.networks import read_network
from crossmod.read.orthologs import load_orthologs
from crossmod.read.sheets import Sheet

Settings = Mapping[str, Any]


def read_species(study: Settings) -> Dataset:
    """Read every input that the modules depend on, or raise all the problems at once."""
    dataset = Dataset(True, {}, {}, {}, {})
    quality = []
    with dataset.findings as findings:
        for name in study["species"]:
            with findings.checking(name):
                quality += _add_species(dataset, name, settings_of(study, name))
    with findings:
        columns = {
            name: own["ortholog_column"]
            for name, own in study["species"].items()
            if "ortholog_column" in own
        }
        for path in study["orthologs"]:
            with findings.checking(source := f"orthologs {Path(path).name}"):
                dataset.orthologs.extend(
                    load_orthologs(path, dataset.genomes, source, findings, columns)
                )
    with findings:
        for name, genome in dataset.genomes.items():
            linked = pd.Index(
                sorted(
                    {gene for frame in dataset.orthologs if name in frame for gene in frame[name]}
                )
            )
            if linked.empty:
                findings.problems.append(f"orthologs: no table links {name} to another species")
            action = "dropped, as `core` asks" if study["core"] else "clustered by their network"
            findings.note(
                name, "genes without an ortholog", len(genome.genes) - len(linked), action
            )
            if study["core"]:
                kinds = {kind: ids[ids.index.isin(linked)] for kind, ids in genome.kinds.items()}
                dataset.genomes[name] = Genome(
                    linked, kinds, genome.names[genome.names.index.isin(linked)]
                )
            if (
                name not in dataset.networks
                and len(linked) > 0
                and len(dataset.genomes[name].genes)
                <= (0 if study["neighbors"] == "auto" else study["neighbors"])
            ):
                findings.problems.append(
                    f"{name}: has too few genes for {study['neighbors']} `neighbors`"
                )
    return replace(
        dataset, quality=pd.concat(quality, ignore_index=True) if quality else pd.DataFrame()
    )


def _add_species(dataset: Dataset, name: str, own: Settings) -> list[pd.DataFrame]:
    """Fill in one species, and give the quality of its samples if it has any."""
    findings, others, quality = dataset.findings, None, []
    if "expression" in own:
        source = f"{name} expression"
        sheet = Sheet.read(own["samples"], own) if "samples" in own else None
        table = read_described(own["expression"], own, sheet, source, findings, sheet_decides=False)
        problems = len(findings.problems)
        groups = prepare_groups({source: table}, own, source, findings)
        if len(findings.problems) > problems:
            return []
        matrix, rows, others = groups.matrices[source], groups.sheets[source], table.others
        covariates = choose_covariates(rows, own.get("covariates", []))
        adjust(np.empty((0, len(rows))), rows[covariates])
        note_roles(rows, covariates, f"{name} samples", findings)
        findings.note(source, "genes kept", len(matrix))
        dataset.matrices[name], dataset.sheets[name] = matrix, rows
        dataset.covariates[name], dataset.scales[name] = covariates, groups.scales[source]
        genes, quality = matrix.index, [groups.quality.assign(group=name)]
    if "network" in own:
        edges = dataset.networks[name] = load_network(own["network"], f"{name} network", findings)
        genes = pd.Index(pd.concat([edges["gene_a"], edges["gene_b"]]).unique()).sort_values()
        findings.note(f"{name} network", "genes kept", len(genes))
    dataset.genomes[name] = load_genome(
        genes, own.get("gene_map"), findings, f"{name} gene_map", others
    )
    return quality


def load_network(path: str, source: str, findings: Findings) -> pd.DataFrame:
    edges = read_network(path)
    findings.note(source, "edges read", len(edges), Path(path).name)
    ends = tidy_ids(pd.concat([edges["gene_a"], edges["gene_b"]]), source, findings).to_numpy()
    edges["gene_a"], edges["gene_b"] = ends[: len(edges)], ends[len(edges) :]
    loops = edges["gene_a"] == edges["gene_b"]
    findings.note_each(source, "edges from a gene to itself", edges["gene_a"][loops], "dropped")
    weights = edges.groupby(
        [np.minimum(edges["gene_a"], edges["gene_b"]), np.maximum(edges["gene_a"], edges["gene_b"])]
    )["weight"]
    conflicts = (
        ~np.isclose(weights.transform("min"), weights.transform("max"), rtol=1e-6, atol=0) & ~loops
    )
    if conflicts.any():
        a, b = edges[conflicts].iloc[0, :2]
        raise InputError(
            f"{path}: lists the edge {a} - {b} with different weights. Keep one row for each pair."
        )
    return edges[~loops]
