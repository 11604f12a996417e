"""Whether a module's proteins interact more than random ones of like degrees (DAPPLE's test)."""

from typing import Any

import numpy as np
import pandas as pd

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, read_each
from crossmod.defaults import Options
from crossmod.errors import InputError
from crossmod.model import Dataset, Findings, Genome
from crossmod.read.gene_map import match_genes
from crossmod.read.networks import read_network
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Protein interactions",
    when=lambda study: study.has("interactions"),
    alone=True,
    methods=(
        "Each module's protein interactions were compared with those of 10,000 random gene sets "
        "of like degrees, after DAPPLE (Rossin et al. 2011)."
    ),
    tables={
        "interactions": Result(
            "Protein interactions",
            "Each module's direct interactions, against random gene sets of like degrees.",
            {
                "genes": "Members that interact with some measured gene.",
                "edges": "Interactions among them.",
                "expected": "The mean of the random sets.",
                "fold": "Edges over expected.",
            },
        ),
        "interaction_edges": Result("Interactions"),
    },
)


def read(
    study: Options, dataset: Dataset, findings: Findings
) -> dict[str, tuple[pd.Series, pd.DataFrame]]:
    return read_each(
        study,
        dataset,
        findings,
        ["interactions"],
        lambda path, genome, source: load_interactions(
            path, dataset.genomes[genome], source, findings
        ),
    )


def load_interactions(
    path: str, genome: Genome, source: str, findings: Findings
) -> tuple[pd.Series, pd.DataFrame]:
    """Give the gene of each measured id that has an interaction, and each pair of genes once."""
    listed = read_network(path)
    findings.note(source, "interactions read", len(listed))
    ends = pd.concat([listed["gene_a"], listed["gene_b"]], ignore_index=True)
    named, genes = match_genes([ends], genome, source, findings)
    known = pd.DataFrame(named.to_numpy().reshape(2, -1).T).dropna().to_numpy()
    pairs = pd.DataFrame(np.sort(known), columns=["gene_a", "gene_b"], dtype=str)
    pairs = pairs[pairs["gene_a"] != pairs["gene_b"]]
    if pairs.empty:
        raise InputError(f"{path}: no interaction joins two measured genes")
    pairs = pairs.drop_duplicates().sort_values(["gene_a", "gene_b"], ignore_index=True)
    genes = genes[genes.isin(pairs["gene_a"]) | genes.isin(pairs["gene_b"])]
    findings.note(
        source,
        "interactions between measured genes",
        len(pairs),
        f"among {genes.nunique():,} genes",
    )
    return genes, pairs


def run(inputs: Inputs) -> dict[str, Any]:
    from crossmod.sets.connectivity import connectivity  # brings numba, which reading does not need

    found = {
        genome: connectivity(
            inputs.membership.of_genome(genome),
            *network,
            keep_degrees=True,
            seed=inputs.study["seed"],
        )
        for genome, network in inputs.read("interactions").items()
    }
    tests = inputs.dataset.joined({genome: own.summary for genome, own in found.items()})
    tests.insert(
        tests.shape[1] - 1, "fold", tests["edges"] / tests["expected"].where(tests["expected"] > 0)
    )
    return {
        "interactions": tests.assign(q_value=benjamini_hochberg(tests["p_value"])),
        "interaction_edges": inputs.dataset.joined(
            {genome: own.edges for genome, own in found.items()}
        ),
    }
