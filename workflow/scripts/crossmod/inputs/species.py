"""The inputs of a cross-species study."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from crossmod.inputs.expression import complete_and_varying, load_expression
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import tidy_ids
from crossmod.inputs.orthologs import load_orthologs
from crossmod.inputs.species_samples import load_species_sheet
from crossmod.io.networks import read_network

Study = Mapping[str, Any]


def load_species_expression(study: Study, findings: Findings) -> dict[str, pd.DataFrame]:
    matrices = {}
    for name, species in study["species"].items():
        if "expression" in species:
            source = f"{name} expression"
            scale = species.get("transform", study["transform"])
            floor = species.get("min_expression", study.get("min_expression"))
            with findings.checking(source):
                matrix = load_expression(
                    species["expression"],
                    scale,
                    floor,
                    source,
                    findings,
                    refined=study["mode"] == "refined",
                )
                matrices[name] = complete_and_varying(matrix, source, findings)
                findings.note(source, "genes kept", len(matrices[name]))
    return matrices


def load_given_networks(study: Study, findings: Findings) -> dict[str, pd.DataFrame]:
    networks = {}
    for name, species in study["species"].items():
        if "network" in species:
            with findings.checking(f"{name} network"):
                networks[name] = load_network(species["network"], f"{name} network", findings)
    return networks


def load_network(path: str, source: str, findings: Findings) -> pd.DataFrame:
    edges = read_network(path)
    findings.note(source, "edges read", len(edges), Path(path).name)
    ends = tidy_ids(pd.concat([edges["gene_a"], edges["gene_b"]]), source, findings).to_numpy()
    edges["gene_a"], edges["gene_b"] = ends[: len(edges)], ends[len(edges) :]
    loops = edges["gene_a"] == edges["gene_b"]
    findings.note_each(source, "edges from a gene to itself", edges["gene_a"][loops], "dropped")
    findings.note(source, "genes kept", len(genes_of(edges[~loops])))
    return edges[~loops]


def genes_of(network: pd.DataFrame) -> pd.Index:
    return pd.Index(pd.concat([network["gene_a"], network["gene_b"]]).unique()).sort_values()


def load_ortholog_files(
    paths: list[str], genes: Mapping[str, pd.Index], findings: Findings
) -> list[pd.DataFrame]:
    pairs = []
    for path in paths:
        source = f"orthologs {Path(path).name}"
        with findings.checking(source):
            pairs += load_orthologs(path, genes, source, findings)
    return pairs


def with_orthologs(orthologs: list[pd.DataFrame]) -> dict[str, pd.Series]:
    """Give each species' genes that have an ortholog."""
    return {
        str(name): genes.dropna().drop_duplicates() for name, genes in pd.concat(orthologs).items()
    }


def check_species_inputs(study: Study, findings: Findings) -> dict[str, pd.Index]:
    """Read every input that the modules depend on, and give each species' genes."""
    found = {}
    for name, matrix in load_species_expression(study, findings).items():
        found[name] = matrix.index
        if sheet := study["species"][name].get("samples"):
            with findings.checking(f"{name} samples"):
                load_species_sheet(sheet, matrix.columns, f"{name} samples", findings)
    found |= {name: genes_of(edges) for name, edges in load_given_networks(study, findings).items()}
    genes = {name: found[name] for name in study["species"] if name in found}
    if len(genes) < len(study["species"]):
        return genes
    before = len(findings.problems)
    pairs = load_ortholog_files(study["orthologs"], genes, findings)
    for name in genes if len(findings.problems) == before else ():
        linked = {gene for frame in pairs if name in frame for gene in frame[name]}
        if not linked:
            findings.problems.append(f"orthologs: no table links {name} to another species")
        unlinked = len(genes[name]) - len(linked)
        findings.note(name, "genes without an ortholog", unlinked, "clustered by their network")
    return genes
