"""The result of C3D as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import pandas as pd

from crossmod.c3d.candidate import Candidate
from crossmod.expression.conditions import Conditions

MEMBER_COLUMNS = {"module": "int64", "gene": "str", "q_value": "float64", "conditions": "str"}
CANDIDATE_COLUMNS = {
    "module": "int64",
    "size": "int64",
    "conditions": "str",
    "p_value": "float64",
    "kind": "str",
    "quality": "float64",
}
DIFFERENCE_COLUMNS = {"difference_p": "float64", "difference_q": "float64"}


@dataclass(frozen=True)
class ConditionModules:
    """`modules` has a row per membership and `summary` a row per module.

    `candidates` has a row per selected cluster; one that was not kept has module 0.
    """

    modules: pd.DataFrame
    summary: pd.DataFrame
    candidates: pd.DataFrame


def build_tables(
    conditions: Conditions, candidates: Sequence[Candidate], origin_columns: dict[str, str]
) -> ConditionModules:
    """Number the kept candidates from 1 by falling size; equal sizes stay in the given order."""
    kept = [index for index, candidate in enumerate(candidates) if candidate.kept]
    kept.sort(key=lambda index: -len(candidates[index].genes))
    numbers = {index: number for number, index in enumerate(kept, start=1)}
    names = conditions.names

    members = [
        row for index in kept for row in _members(numbers[index], candidates[index], conditions)
    ]
    described = [_describe(numbers.get(index, 0), c, names) for index, c in enumerate(candidates)]
    per_condition = {f"{figure}_{name}": "float64" for name in names for figure in ("quality", "p")}
    everything = _table(described, CANDIDATE_COLUMNS | per_condition | DIFFERENCE_COLUMNS)
    origins = _table([candidate.origin for candidate in candidates], origin_columns)
    overview = origins.join(everything[["size", "conditions", "p_value", "module"]])
    return ConditionModules(
        modules=_table(members, MEMBER_COLUMNS).sort_values(
            ["module", "q_value", "gene"], ignore_index=True
        ),
        summary=everything.iloc[kept].reset_index(drop=True),
        candidates=overview.assign(kept=overview["module"] > 0),
    )


def _members(number: int, candidate: Candidate, conditions: Conditions) -> list[tuple]:
    rows = zip(
        conditions.genes[candidate.genes], candidate.q_values, candidate.membership, strict=True
    )
    return [
        (number, gene, _rounded(q), ",".join(compress(conditions.names, held)))
        for gene, q, held in rows
    ]


def _describe(number: int, candidate: Candidate, names: list[str]) -> tuple:
    evidence = candidate.evidence
    per_condition = zip(
        map(_rounded, evidence.condition_quality), map(_rounded, evidence.condition_p), strict=True
    )
    return (
        number,
        len(candidate.genes),
        ",".join(compress(names, evidence.present)),
        _rounded(evidence.p_value),
        evidence.kind,
        _rounded(evidence.quality),
        *(figure for pair in per_condition for figure in pair),
        *map(_rounded, evidence.difference),
    )


def _table(rows: list[tuple], columns: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)


def _rounded(value: float) -> float:
    """Keep the six digits that single-precision sums can support."""
    return float(f"{value:.6g}")
