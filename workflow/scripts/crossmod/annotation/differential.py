"""Genes that are up or down in one condition, and the modules' overlap with them."""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.stats.contrasts import robust_contrast
from crossmod.stats.hypergeometric import overlap_p_value
from crossmod.stats.step_up import benjamini_hochberg

FDR = 0.05
LEAST_FOLD = 1.5


def differential_genes(
    expression: pd.DataFrame,
    genes: pd.Series,
    conditions: pd.Series,
    covariates: NDArray[np.float64],
    subjects: NDArray[np.integer],
) -> pd.DataFrame:
    """Test each condition's mean log2 expression against the mean of the others' means.

    `genes` gives each row's gene, for which its most highly expressed row stands. That choice is
    blind to the conditions. The last three arguments describe the columns.
    """
    by_level = expression.mean(axis=1).sort_values(ascending=False, kind="stable").index
    expression = expression.loc[genes[by_level].drop_duplicates().index]
    values = expression.to_numpy()
    codes, names = pd.factorize(conditions)
    indicators = np.eye(len(names))
    design = np.column_stack([indicators[codes], covariates])
    tables = []
    for name, own in zip(names, indicators, strict=True):
        contrast = np.r_[own - (1 - own) / (len(names) - 1), np.zeros(covariates.shape[1])]
        folds, p_values = robust_contrast(values, design, contrast, subjects)
        q_values = benjamini_hochberg(p_values)
        columns = {
            "gene": expression.index,
            "condition": name,
            "direction": np.where(folds > 0, "up", "down"),
            "log2_fold": folds,
            "q_value": q_values,
        }
        called = (q_values <= FDR) & (np.abs(folds) >= np.log2(LEAST_FOLD))
        tables.append(pd.DataFrame(columns)[called].sort_values(["q_value", "gene"]))
    return pd.concat(tables, ignore_index=True)


def differential_overlap(
    modules: pd.DataFrame, genes: pd.Series, differential: pd.DataFrame, conditions: pd.Series
) -> pd.DataFrame:
    """Test each module against each condition's up genes and its down genes."""
    changed = {
        key: set(genes[ids])
        for key, ids in differential.groupby(["condition", "direction"])["gene"]
    }
    rows, sizes = [], []
    for module, ids in modules.groupby("module")["gene"]:
        members = set(genes[ids])
        for key in product(conditions.unique(), ["up", "down"]):
            others = changed.get(key, set())
            rows.append((module, *key, len(members & others), len(members)))
            sizes.append(len(others))
    table = pd.DataFrame(
        rows, columns=["module", "condition", "direction", "overlap", "module_size"]
    ).astype({"overlap": int, "module_size": int})
    p_values = overlap_p_value(table["overlap"], table["module_size"], sizes, genes.nunique())
    return table.assign(
        share=table["overlap"] / table["module_size"],
        p_value=p_values,
        q_value=benjamini_hochberg(p_values),
    )
