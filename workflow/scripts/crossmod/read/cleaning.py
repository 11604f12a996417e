"""From a table as it was measured to a complete, logged matrix of varying genes."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError, examples
from crossmod.expression.correlation import is_varying
from crossmod.expression.transforms import choose_transform, library_sizes, transform
from crossmod.model import Findings, Scale
from crossmod.read.ids import tidy_ids
from crossmod.read.matrix import Measured

MIN_SAMPLES = 4
MIN_GENES = 10
MAX_MISSING_SHARE = 0.2
# What HTSeq, STAR, GEO and spreadsheets append to the genes, and rows without an id.
NOT_A_GENE = (
    r"__\w+|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
    r"|N_(?:unmapped|multimapping|noFeature|ambiguous)|!\w+_table_end|(?i:(?:grand )?totals?|sum)|"
)


def distinct_rows(measured: Measured, source: str, findings: Findings) -> Measured:
    """Tidy the ids and drop tally rows. Of a repeated id, the row with the highest mean stays."""
    matrix = measured.values
    ids = tidy_ids(pd.Series(matrix.index, dtype=str), source, findings)
    tallies = ids.str.fullmatch(NOT_A_GENE)
    findings.note_each(source, "rows that are not genes", ids[tallies].replace("", "?"), "dropped")
    ids = ids[~tallies]
    contested = ids.index[ids.duplicated(keep=False)]
    level = matrix.iloc[contested].mean(axis=1).set_axis(contested)
    by_level = ids[level.sort_values(ascending=False, kind="stable").index]
    repeated = by_level[by_level.duplicated()]
    findings.note_each(
        source, "duplicate gene ids", sorted(set(repeated)), "the row with the highest mean kept"
    )
    kept = ids.drop(repeated.index).sort_values()
    return Measured(*(own.iloc[kept.index].set_axis(pd.Index(kept, dtype=str)) for own in measured))


def usable_samples(matrix: pd.DataFrame, source: str, findings: Findings) -> NDArray[np.bool_]:
    values = matrix.to_numpy()
    missing = np.isnan(values)
    empty = (missing.mean(axis=0) > 0.9) | (missing | (values == 0)).all(axis=0)
    findings.note_each(source, "empty samples", matrix.columns[empty], "dropped", check=True)
    copies = pd.Index([hash(column.tobytes()) for column in values.T]).duplicated() & ~empty
    findings.note_each(
        source, "samples that copy another", matrix.columns[copies], "dropped", check=True
    )
    names = matrix.columns[~(empty | copies)]
    findings.note_each(
        source,
        "samples that share a name",
        names[names.duplicated()],
        "kept as separate samples",
        check=True,
    )
    if names.empty:
        raise InputError("holds no values")
    return ~(empty | copies)


def one_transform(matrices: Mapping[str, pd.DataFrame], asked: str) -> tuple[str, str]:
    """Choose one transform for tables that will be compared, and say why."""
    if asked != "auto":
        return asked, "as the study asks"
    chosen = {name: choose_transform(own.to_numpy()) for name, own in matrices.items()}
    logged = [name for name, (scale, _) in chosen.items() if scale == "none"]
    if logged and len(logged) < len(chosen):
        raise InputError(
            f"{examples(logged)} seem to be logged already and the other tables not. Bring all to "
            "one scale, or set `transform` if they are on one."
        )
    return max(chosen.values(), key=lambda choice: choice[0] == "log_cpm")


def logged_together(
    matrices: Mapping[str, pd.DataFrame], scale: str
) -> tuple[dict[str, pd.DataFrame], dict[str, Scale]]:
    """Transform tables of the same genes. Counts get their library sizes from all at once."""
    sizes: list[Any] = [None] * len(matrices)
    if scale == "log_cpm":
        joint = library_sizes(
            np.maximum(np.hstack([own.to_numpy() for own in matrices.values()]), 0)
        )
        sizes = np.split(joint, np.cumsum([own.shape[1] for own in matrices.values()])[:-1])
    scales = {name: Scale(scale, own) for name, own in zip(matrices, sizes, strict=True)}
    logs = {
        name: pd.DataFrame(
            transform(own.to_numpy(), *scales[name]), own.index, own.columns, copy=False
        )
        for name, own in matrices.items()
    }
    return logs, scales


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
