"""Known interactions among a study's measured genes."""

import numpy as np
import pandas as pd

from crossmod.errors import InputError
from crossmod.inputs.findings import Findings
from crossmod.inputs.gene_map import GeneMap
from crossmod.inputs.ids import match_ids
from crossmod.io.networks import read_network

SOURCE = "interactions"


def load_interactions(
    path: str, gene_map: GeneMap, findings: Findings
) -> tuple[pd.Series, pd.DataFrame]:
    """Give the gene of each measured id that has an interaction, and each pair of genes once."""
    listed = read_network(path)
    findings.note(SOURCE, "interactions read", len(listed))
    ends = pd.concat([listed["gene_a"], listed["gene_b"]], ignore_index=True)
    kind = gene_map.best_kind([ends])
    matched = match_ids(ends, gene_map.ids(kind), SOURCE, findings, of=kind)
    genes = gene_map.genes(kind)
    named = matched.map(gene_map.by_id(kind, genes)).astype(str).to_numpy()
    known = pd.DataFrame(named.reshape(2, -1).T).dropna().to_numpy()
    pairs = pd.DataFrame(np.sort(known), columns=["gene_a", "gene_b"], dtype=str)
    pairs = pairs[pairs["gene_a"] != pairs["gene_b"]]
    if pairs.empty:
        raise InputError(f"{path}: no interaction joins two measured genes")
    pairs = pairs.drop_duplicates().sort_values(["gene_a", "gene_b"], ignore_index=True)
    genes = genes[genes.isin(pairs["gene_a"]) | genes.isin(pairs["gene_b"])]
    detail = f"among {genes.nunique():,} genes"
    findings.note(SOURCE, "interactions between measured genes", len(pairs), detail)
    return genes, pairs
