"""Judge the papers' claims by the workflow's tables.

A claim names a table, a filter of its `rows` and the `value` to take, as pandas expressions.
Its tolerance is `±0.1`, `±20%`, a bound such as `<0.001`, or `none` where the data differ too much
for the numbers to be compared.
"""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

COLUMNS = ["paper", "figure", "claim", "published", "ours", "data", "verdict"]
# For a claim about the spread between replicates.
LEAST_REPLICATES = 10


def score_claims(claims: pd.DataFrame, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Add `ours` and `verdict`. A claim whose table is not among `tables` has not been run."""
    scored = []
    for claim in claims.fillna("").to_dict("records"):
        if (table := tables.get(claim["table"])) is None:
            scored.append(claim | {"ours": "", "verdict": "not run"})
            continue
        rows = (
            table.query(claim["rows"], engine="python") if claim["rows"] and len(table) else table
        )
        if "relative_sd" in claim["value"] and rows["replicates"].min() < LEAST_REPLICATES:
            claim["claim"] = claim["claim"].format_map(table.iloc[0])
            scored.append(claim | {"ours": "", "verdict": "not run"})
            continue
        # The claims are the project's own file, never a user's text.
        values = np.ravel(eval(claim["value"], {}, dict(rows.items())))
        if len(values) > 1:
            raise ValueError(f"{claim['claim']!r} selects {len(values)} values, not one")
        ours = float(values[0]) if len(values) else math.nan
        claim["claim"] = claim["claim"].format_map(table.iloc[0] if len(table) else {})
        claim["ours"] = f"{ours:.0f}" if abs(ours) >= 100 else f"{ours:.3g}"
        scored.append(claim | {"verdict": verdict(ours, claim["published"], claim["tolerance"])})
    return pd.DataFrame(scored).replace({"ours": {"nan": "none"}})


def verdict(ours: float, published: str, tolerance: str) -> str:
    if tolerance == "none":
        return "not comparable"
    kind, bound = tolerance[0], float(tolerance[1:].removesuffix("%"))
    if kind == "±":
        margin = abs(float(published)) * bound / 100 if tolerance.endswith("%") else bound
        holds = abs(ours - float(published)) <= margin + 1e-9
    else:
        holds = {"<": ours < bound, ">": ours > bound}[kind]
    return "reproduced" if holds else "differs"


def as_markdown(scored: pd.DataFrame) -> str:
    """Give a table per paper, with the tolerances, and the likely reason for each that differs."""
    columns = ["figure", "claim", "published", "ours", "tolerance", "data", "verdict"]
    sections = []
    for paper, claims in scored.groupby("paper", sort=False):
        explained = claims["verdict"].isin(["differs", "not comparable"]) & (claims["reason"] != "")
        verdicts = claims["verdict"].mask(explained, claims["verdict"] + ": " + claims["reason"])
        rows = [
            columns,
            ["---"] * len(columns),
            *claims.assign(verdict=verdicts)[columns].to_numpy(),
        ]
        sections.append(f"### {paper}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows))
    return "\n".join(sections)
