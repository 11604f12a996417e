"""C3D as published: decompose, select, validate (Xiao et al. 2014, PLoS Genetics 10:e1004006)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmod.c3d.candidate import Candidate
from crossmod.c3d.decomposition import decompose
from crossmod.c3d.networks import network_matrices
from crossmod.c3d.selection import select_clusters
from crossmod.c3d.validation import validate_clusters
from crossmod.expression.conditions import Conditions


def paper_candidates(
    conditions: Conditions,
    samples: pd.DataFrame,
    covariates: Sequence[str],
    *,
    standardize: bool,
    correlation: str,
    seed: int,
    vectors: int,
    error_rate: float,
    max_p: float,
    absolute: bool,
    threads: int | None,
) -> list[Candidate]:
    """Test each tail of each vector; a set of genes that two vectors select is kept once."""
    coexpression = conditions.coexpression
    matrices = network_matrices(
        conditions, samples, covariates, standardize=standardize, correlation=correlation
    )
    eigenvalues, loadings = decompose(
        matrices, vectors=vectors, coexpression=coexpression, threads=threads
    )
    clusters = select_clusters(loadings, error_rate=error_rate)
    gene_sets = [cluster.genes for cluster in clusters]
    tests = validate_clusters(
        matrices,
        gene_sets,
        coexpression=coexpression,
        seed=seed,
        absolute=absolute,
        max_p=max_p,
        threads=threads,
    )
    candidates: list[Candidate] = []
    for (genes, q_values, vector), evidence in zip(clusters, tests, strict=True):
        is_new = not any(np.array_equal(genes, earlier.genes) for earlier in candidates)
        kept = is_new and bool(evidence.present.any()) and evidence.p_value <= max_p
        membership = np.tile(evidence.present, (len(genes), 1))
        origin = vector + 1, float(f"{eigenvalues[vector]:.6g}")
        candidates.append(Candidate(genes, q_values, membership, origin, evidence, kept))
    return candidates
