"""How many distinct modules of each method are enriched for a GO term."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from crossmod.annotation.enrichment import overlap_tests
from crossmod.annotation.gene_sets import GeneSets
from crossmod.annotation.incidence import incidence

MAX_JACCARD = 0.5
LEVEL = 0.05
SHUFFLES = 20


def other_mode(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Give the settings of the C3D mode that a study did not choose, generous ones for `paper`."""
    if settings["mode"] == "refined":
        return {**settings, "mode": "paper", "error_rate": 0.2, "max_p": 0.05}
    # Of the rank correlations, the refined mode has only Spearman's.
    correlation = "pearson" if settings["correlation"] == "pearson" else "spearman"
    return {**settings, "mode": "refined", "correlation": correlation}


def compare_methods(
    methods: Mapping[str, pd.DataFrame], collections: Sequence[GeneSets], *, seed: int = 0
) -> pd.DataFrame:
    """Give a row for each method, from its rows of module and measured id."""
    rows = []
    for method, modules in methods.items():
        distinct, rng = distinct_modules(modules), np.random.default_rng(seed)
        members = [own.members(distinct)[1] for own in collections]
        counted, enriched = distinct["module"].nunique(), _count_enriched(members, collections)
        # Permuting the genes keeps the modules' sizes and overlaps.
        shuffled = [
            _count_enriched([own[:, rng.permutation(own.shape[1])] for own in members], collections)
            for _ in range(SHUFFLES)
        ]
        rows.append(
            {
                "method": method,
                "modules": modules["module"].nunique(),
                "distinct": counted,
                "enriched": enriched,
                "enriched_share": enriched / counted if counted else np.nan,
                "shuffled": np.mean(shuffled),
            }
        )
    return pd.DataFrame(rows)


def distinct_modules(modules: pd.DataFrame) -> pd.DataFrame:
    """Going from large to small, drop each module with Jaccard above 0.5 to one that was kept."""
    labels, genes = (pd.Index(modules[column].unique()) for column in ("module", "gene"))
    members = incidence(modules["module"], modules["gene"], labels, genes).astype(np.int32)
    shared = (members @ members.T).toarray()
    sizes = shared.diagonal()
    alike = shared > MAX_JACCARD * (sizes[:, None] + sizes - shared)
    kept: list[int] = []
    for at in np.argsort(-sizes, kind="stable"):
        if not alike[at, kept].any():
            kept.append(at)
    return modules[modules["module"].isin(labels[kept])]


def _count_enriched(members: Sequence[sparse.csr_array], collections: Sequence[GeneSets]) -> int:
    """Count the modules with a term at Bonferroni's 5%, which the collections share equally."""
    enriched: set[int] = set()
    for own, collection in zip(members, collections, strict=True):
        pairs, tests = overlap_tests(own, collection.sets)
        enriched.update(pairs["module"][pairs["p_value"] * tests <= LEVEL / len(collections)])
    return len(enriched)
