"""What C3D needs of the conditions' tables. The input check asks the same, before any search."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from math import comb
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError, examples
from crossmod.expression.correlation import is_varying

Matrix = NDArray[np.float64]

MIN_SAMPLES = 3
MIN_GENES = 20
MAX_VALUES = 400_000_000
MAX_ORDER = 10_000
LEAST_GENES_PER_PAIR = 5
LEAST_REFINED_FREEDOM = 5
ONE_CONDITION = "all"


@dataclass(frozen=True)
class Conditions:
    """The checked tables, which are not copied, and the genes to analyse, sorted by id."""

    tables: dict[str, pd.DataFrame]
    genes: pd.Index
    coexpression: bool

    @property
    def names(self) -> list[str]:
        return list(self.tables)

    def values(self, name: str) -> Matrix:
        return values_of(name, self.tables[name], self.genes, self.coexpression)


def check_conditions(
    tables: Mapping[str, pd.DataFrame], *, coexpression: bool = False, keep_silent: bool = False
) -> Conditions:
    """Keep the genes that vary in every condition, or with `keep_silent` in at least one."""
    if not tables:
        raise InputError("C3D needs the table of at least one condition.")
    frames = {
        str(name): checked_table(str(name), table, coexpression) for name, table in tables.items()
    }
    genes = reduce(pd.Index.intersection, (frame.index for frame in frames.values())).sort_values()
    if len(genes) < MIN_GENES:
        seen = "; ".join(f"{name}: {examples(frame.index[:2])}" for name, frame in frames.items())
        raise InputError(
            f"The conditions share {len(genes)} genes and C3D needs {MIN_GENES} or more. "
            f"Check that all use the same kind of gene id ({seen})."
        )
    if coexpression:
        columns = len(genes) * len(frames)
        refuse_oversize(len(genes), columns, "matrix columns", "give expression tables")
    else:
        columns = sum(frame.shape[1] for frame in frames.values())
        refuse_oversize(len(genes), columns, "samples", "use fewer samples")
    # In a given network, a row of zeros is a gene without edges, not one without a measurement.
    kept = _varying_genes(Conditions(frames, genes, coexpression), keep_silent or coexpression)
    return Conditions(frames, genes[kept], coexpression)


def checked_table(name: str, table: pd.DataFrame, coexpression: bool) -> pd.DataFrame:
    """Check a table's name, shape and labels; give it with text for labels."""
    if not name or "," in name:
        raise InputError(
            f"Rename condition {name!r}: results list conditions with commas between them, "
            "so a name cannot be empty or contain a comma."
        )
    if name == "value":
        raise InputError("Rename condition 'value': its P would overwrite the column `p_value`.")
    if table.index.hasnans:
        raise InputError(f"Condition {name!r} has rows with no gene id: name or remove them.")
    table = table.set_axis(table.index.astype(str)).rename(columns=str)
    if table.index.has_duplicates:
        repeated = table.index[table.index.duplicated()].unique()
        raise InputError(
            f"Condition {name!r} repeats gene ids ({examples(repeated)}): keep one row for each."
        )
    if coexpression and sorted(table.columns) != sorted(table.index):
        raise InputError(
            f"Condition {name!r} is not a co-expression matrix: its {table.shape[1]} columns must "
            f"carry the same gene ids as its {table.shape[0]} rows."
        )
    if not coexpression and table.shape[1] < MIN_SAMPLES:
        raise InputError(
            f"Condition {name!r} has {table.shape[1]} samples and co-expression needs "
            f"{MIN_SAMPLES} or more: add samples or leave the condition out."
        )
    return table


def values_of(name: str, table: pd.DataFrame, genes: pd.Index, coexpression: bool) -> Matrix:
    """Give the finite numbers that a checked table holds for `genes`, as a view if it can."""
    chosen = table.reindex(index=genes, columns=genes if coexpression else None)
    try:
        values = np.ascontiguousarray(chosen.to_numpy(dtype=np.float64, na_value=np.nan))
    except (TypeError, ValueError) as error:
        raise InputError(
            f"Condition {name!r} holds something other than numbers ({error}): "
            "put gene ids in the index and remove other text columns."
        ) from error
    incomplete = ~np.isfinite(values).all(axis=1)
    if incomplete.any():
        raise InputError(
            f"Condition {name!r} has missing or infinite values for {incomplete.sum()} genes "
            f"({examples(genes[incomplete])}): remove those genes or impute the values."
        )
    if not coexpression:
        return values
    if np.abs(values - values.T).max() > 1e-3 * np.abs(values).max():
        raise InputError(f"Condition {name!r} is not symmetric, as a co-expression matrix must be.")
    return (values + values.T) / 2


def refuse_oversize(genes: int, columns: int, unit: str, remedy: str) -> None:
    if genes * columns > MAX_VALUES or min(genes, columns) > MAX_ORDER:
        raise InputError(
            f"{genes:,} genes by {columns:,} {unit} is too large: the product "
            f"may be at most {MAX_VALUES:,} and the smaller number at most {MAX_ORDER:,}. "
            f"Keep fewer genes or {remedy}."
        )


def _varying_genes(conditions: Conditions, keep_silent: bool) -> NDArray[np.bool_]:
    varying = np.array([is_varying(conditions.values(name)) for name in conditions.names])
    for name, count in zip(conditions.names, varying.sum(axis=1), strict=True):
        if count < MIN_GENES:
            raise InputError(
                f"Only {count} shared genes vary in condition {name!r} and C3D needs "
                f"{MIN_GENES} or more: check the table or leave the condition out."
            )
    kept = np.asarray(varying.any(axis=0) if keep_silent else varying.all(axis=0))
    if kept.sum() < MIN_GENES:
        raise InputError(
            f"Only {kept.sum()} genes vary in every condition and `mode: paper` needs {MIN_GENES} "
            "or more: use `mode: refined`, which allows for genes that are silent in some."
        )
    return kept


def _check_kendall(conditions: Conditions) -> None:
    """Refuse a rank near the gene count, where E's smallest eigenvalues drown the modules in W."""
    genes = len(conditions.genes)
    ranks = {name: comb(table.shape[1], 2) for name, table in conditions.tables.items()}
    refuse_oversize(genes, sum(ranks.values()), "pairs of samples", "use Spearman's correlation")
    for name, rank in ranks.items():
        if genes < LEAST_GENES_PER_PAIR * rank:
            raise InputError(
                f"Condition {name!r} has {rank:,} pairs of samples, so Kendall's correlation needs "
                f"{LEAST_GENES_PER_PAIR * rank:,} genes, not {genes:,}; with fewer, C3D misses "
                "modules. Use `correlation: spearman`."
            )


def check_searchable(tables: Mapping[str, pd.DataFrame], settings: Mapping[str, Any]) -> Conditions:
    """Check the tables against `mode`, `coexpression` and `correlation`."""
    is_refined = settings["mode"] == "refined"
    if not is_refined and len(tables) == 1:
        raise InputError(
            "`mode: paper` compares two or more conditions. For one, leave `mode` out."
        )
    checked = check_conditions(
        tables, coexpression=settings["coexpression"], keep_silent=is_refined
    )
    if settings["correlation"] == "kendall":
        _check_kendall(checked)
    return checked


def require_subjects(name: str, subjects: NDArray[np.intp]) -> None:
    if not subjects.any():
        raise InputError(
            f"Condition {name!r} needs several subjects, but all its samples are of one. Leave "
            "`subject` out if they are independent."
        )


def require_freedom(name: str, basis: Matrix) -> int:
    """Give the samples that are left beside the mean and the covariates, or refuse too few."""
    samples, used = basis.shape
    if samples - used < LEAST_REFINED_FREEDOM:
        fewer = ", list fewer `covariates`," if used > 1 else ""
        raise InputError(
            f"Condition {name!r} has {samples} samples, and `mode: refined` needs "
            f"{used + LEAST_REFINED_FREEDOM}. Add samples{fewer} or use `mode: paper`."
        )
    return samples - used
