"""In which conditions a module from elsewhere holds, and whether it differs between them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.c3d.candidate import Candidate, Evidence
from crossmod.c3d.design import describe_columns
from crossmod.c3d.difference import difference_p_values
from crossmod.c3d.growth import kind_of
from crossmod.c3d.presence import PRESENCE_LEVEL, share_following
from crossmod.c3d.refined import DIFFERENCE_FDR
from crossmod.c3d.residuals import standard_scores
from crossmod.c3d.tables import build_tables
from crossmod.expression.conditions import check_searchable
from crossmod.expression.correlation import unit_rows
from crossmod.expression.eigengenes import eigengene
from crossmod.model import Dataset
from crossmod.sets.preservation import density, expression_strata, random_densities
from crossmod.stats.permutation import permutation_p_value
from crossmod.stats.step_up import benjamini_hochberg

# Enough for a P below the level of presence, which the conditions share.
DRAWS_PER_CONDITION = 300


def judge_across_conditions(
    members: pd.DataFrame, dataset: Dataset, correlation: str, seed: int, threads: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give `modules.tsv` and `module_summary.tsv` for rows of module (from 1, by size) and gene."""
    conditions = check_searchable(
        dataset.matrices, {"mode": "refined", "coexpression": False, "correlation": correlation}
    )
    design = describe_columns(dataset.matrices, dataset.samples)
    sets = [conditions.genes.get_indexer(genes) for _, genes in members.groupby("module")["gene"]]
    with ThreadPoolExecutor(threads) as pool:
        pooled, parts = standard_scores(
            conditions, design, dataset.covariates[dataset.groups[0]], correlation, pool
        )
        reference = unit_rows(pooled).astype(np.float32)
        # Modules of unsigned networks have genes on both sides of their profile.
        signs = [
            np.where(reference[own] @ eigengene(reference[own]) < 0, -1.0, 1.0) for own in sets
        ]
        strength, p_values, following = np.zeros((3, len(sets), len(parts)))
        for column, part in enumerate(parts):
            rows, strata = unit_rows(part.rows).astype(np.float32), expression_strata(part.values)

            def test(
                genes: NDArray, sign: NDArray, rows: NDArray = rows, strata: NDArray = strata
            ) -> tuple[float, ...]:
                observed = density(reference, rows, genes)
                null = random_densities(
                    reference,
                    rows,
                    strata,
                    genes,
                    DRAWS_PER_CONDITION * len(parts),
                    np.random.default_rng(seed),
                )
                turned = rows[genes] * sign[:, None]
                with_others = (unit_rows(turned.sum(axis=0) - turned) * turned).sum(axis=1)
                return observed, float(permutation_p_value(observed - 1e-6, null)), *with_others

            for row, (observed, p_value, *correlations) in enumerate(pool.map(test, sets, signs)):
                share = share_following(
                    np.arange(len(correlations)), np.array([correlations]), [part]
                )[0]
                strength[row, column], p_values[row, column], following[row, column] = (
                    observed,
                    p_value,
                    share,
                )
    difference_p = (
        difference_p_values(sets, parts, design["subject"], seed, signs) if sets else np.empty(0)
    )
    candidates = []
    for at, (genes, difference_q) in enumerate(
        zip(sets, benjamini_hochberg(difference_p), strict=True)
    ):
        present = p_values[at] <= PRESENCE_LEVEL / len(parts)
        kind = kind_of(
            difference_q <= DIFFERENCE_FDR and present.any(), strength[at], present, following[at]
        )
        quality = strength[at][present].mean() if present.any() else np.nan
        evidence = Evidence(
            quality,
            min(1, p_values[at].min() * len(parts)),
            strength[at],
            p_values[at],
            present,
            kind,
            (difference_p[at], difference_q),
        )
        candidates.append(
            Candidate(
                genes,
                np.full(len(genes), np.nan),
                np.tile(present, (len(genes), 1)),
                (),
                evidence,
                True,
            )
        )
    found = build_tables(conditions, candidates, {})
    return found.modules, found.summary
