"""From an expression file to a complete, logged matrix of varying genes."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from crossmod.errors import InputError
from crossmod.expression.correlation import is_varying
from crossmod.expression.quality import barely_seen, failed_libraries
from crossmod.expression.transforms import choose_transform, transform
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import tidy_ids
from crossmod.io.expression import read_expression

MIN_SAMPLES = 4
MIN_GENES = 10
MAX_MISSING_SHARE = 0.2
# What HTSeq, STAR, GEO and spreadsheets append to the genes, and rows without an id.
NOT_A_GENE = (
    r"__\w+|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
    r"|N_(?:unmapped|multimapping|noFeature|ambiguous)|!\w+_table_end|(?i:(?:grand )?totals?|sum)|"
)


def load_expression(
    path: str | Path,
    scale: str,
    min_expression: float | None,
    source: str,
    findings: Findings,
    *,
    bare: pd.DataFrame | None = None,
    refined: bool = False,
) -> pd.DataFrame:
    """Read a table, or take a `bare` one; settle its duplicates and bring it to the log scale."""
    matrix, ignored = read_expression(path) if bare is None else (bare, [])
    findings.note(source, "genes read", len(matrix), Path(path).name)
    findings.note(source, "samples read", matrix.shape[1])
    findings.note_each(source, "columns that are not samples", ignored, "ignored")
    matrix = _distinct_genes(matrix, source, findings)
    matrix = _distinct_samples(matrix, source, findings)
    if matrix.empty:
        raise InputError(f"{path}: holds no values")

    values, reason = matrix.to_numpy(), "as the study asks"
    if scale == "auto":
        scale, reason = choose_transform(values)
    if refined:
        failed = failed_libraries(values, are_counts=scale == "log_cpm")
        findings.note_each(source, "failed libraries", matrix.columns[failed], "dropped")
        matrix = matrix.loc[:, ~failed]
        if scale == "log_cpm" and min_expression is None:
            rare = barely_seen(matrix.to_numpy())
            findings.note_each(source, "genes that are barely seen", matrix.index[rare], "dropped")
            matrix = matrix[~rare]
        values = matrix.to_numpy()
    findings.note(source, f"transform: {scale}", matrix.shape[1], reason)
    logged = pd.DataFrame(transform(values, scale), matrix.index, matrix.columns, copy=False)
    if min_expression is None:
        return logged
    expressed = (matrix >= min_expression).mean(axis=1) >= 0.25
    action = f"dropped, as under a quarter of the samples reach {min_expression:g}"
    findings.note_each(source, "genes below min_expression", matrix.index[~expressed], action)
    return logged[expressed]


def complete_and_varying(
    matrix: pd.DataFrame, source: str, findings: Findings, *, spared: Collection[str] = ()
) -> pd.DataFrame:
    """Leave the genes that vary or are `spared`, filling the odd missing value."""
    if matrix.shape[1] < MIN_SAMPLES:
        raise InputError(
            f"has {matrix.shape[1]} distinct samples, and correlations need at least {MIN_SAMPLES}"
        )
    matrix = without_gaps(matrix, "genes", source, findings)
    values = matrix.to_numpy()
    varying = is_varying(values)
    kept = varying | matrix.index.isin(spared)
    findings.note_each(source, "constant genes", matrix.index[~kept], "dropped")
    finding = "genes that vary only in other conditions"
    findings.note_each(source, finding, matrix.index[kept & ~varying], "kept for those")
    if varying.sum() < MIN_GENES:
        raise InputError(
            f"has {varying.sum()} usable genes, and at least {MIN_GENES} are needed. "
            "Are the genes in rows?"
        )
    return pd.DataFrame(values[kept], matrix.index[kept], matrix.columns, copy=False)


def without_gaps(matrix: pd.DataFrame, rows: str, source: str, findings: Findings) -> pd.DataFrame:
    """Drop the `rows` (genes, say) that lack many values, and fill the others' with their mean."""
    missing = matrix.isna().to_numpy().mean(axis=1)
    if not missing.any():
        return matrix
    sparse = missing > MAX_MISSING_SHARE
    finding = f"{rows} with over {MAX_MISSING_SHARE:.0%} of their values missing"
    findings.note_each(source, finding, matrix.index[sparse], "dropped")
    gappy = matrix.index[~sparse & (missing > 0)]
    findings.note_each(source, f"{rows} with missing values", gappy, "filled with their mean")
    values = matrix.to_numpy()[~sparse]
    np.copyto(values, np.nanmean(values, axis=1, keepdims=True), where=np.isnan(values))
    return pd.DataFrame(values, matrix.index[~sparse], matrix.columns, copy=False)


def _distinct_genes(matrix: pd.DataFrame, source: str, findings: Findings) -> pd.DataFrame:
    ids = tidy_ids(pd.Series(matrix.index, dtype=str), source, findings)
    tallies = ids.str.fullmatch(NOT_A_GENE)
    findings.note_each(source, "rows that are not genes", ids[tallies].replace("", "?"), "dropped")
    ids = ids[~tallies]
    contested = ids.index[ids.duplicated(keep=False)]
    level = matrix.iloc[contested].mean(axis=1).set_axis(contested)
    by_level = ids[level.sort_values(ascending=False, kind="stable").index]
    repeated = by_level[by_level.duplicated()]
    action = "kept the row with the highest mean"
    findings.note_each(source, "duplicate gene ids", sorted(set(repeated)), action)
    kept = ids.drop(repeated.index).sort_values()
    return matrix.iloc[kept.index].set_axis(pd.Index(kept, dtype=str), axis=0)


def _distinct_samples(matrix: pd.DataFrame, source: str, findings: Findings) -> pd.DataFrame:
    values = matrix.to_numpy()
    missing = np.isnan(values)
    empty = (missing.mean(axis=0) > 0.9) | (missing | (values == 0)).all(axis=0)
    findings.note_each(source, "empty samples", matrix.columns[empty], "dropped")
    copies = pd.Index([hash(column.tobytes()) for column in values.T]).duplicated() & ~empty
    findings.note_each(source, "samples that copy another", matrix.columns[copies], "dropped")
    matrix = matrix.loc[:, ~(empty | copies)]
    namesakes = matrix.columns[matrix.columns.duplicated()]
    findings.note_each(source, "samples that share a name", namesakes, "kept as separate samples")
    return matrix
