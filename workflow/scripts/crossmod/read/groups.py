"""The tables of one genome, as groups of samples: read, described, screened and logged."""

import difflib
import fnmatch
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.quality import barely_seen, failed_libraries, outlying_samples
from crossmod.expression.sheet import ROLES
from crossmod.frames import stack
from crossmod.model import Findings, Scale
from crossmod.read.authors import read_bare_matrix
from crossmod.read.cleaning import (
    complete_and_varying,
    distinct_rows,
    logged_together,
    one_transform,
    usable_samples,
)
from crossmod.read.matrix import Measured, read_expression
from crossmod.read.sheets import Sheet

Settings = Mapping[str, Any]
Matrices = dict[str, pd.DataFrame]


class Described(NamedTuple):
    """Measured values, with a row of the sheet for each of their columns."""

    values: pd.DataFrame
    others: pd.DataFrame
    sheet: pd.DataFrame


class Groups(NamedTuple):
    matrices: Matrices
    sheets: Matrices
    scales: dict[str, Scale]
    quality: pd.DataFrame


def read_described(
    path: str,
    settings: Settings,
    sheet: Sheet | None,
    source: str,
    findings: Findings,
    *,
    condition: str | None = None,
    sheet_decides: bool = True,
) -> Described:
    """Read a table or an AnnData file. Unless the `sheet_decides`, unlisted samples stay."""
    if path.lower().endswith(".h5ad"):
        from crossmod.read.single_cells import read_pseudobulk  # h5py is slow to load

        measured, sheet = read_pseudobulk(path, settings, source, findings)
        measured = measured._replace(others=measured.others.filter(regex="(?i)name|symbol"))
    elif "gene_ids" in settings:
        bare = read_bare_matrix(path, settings["gene_ids"], square=False)
        measured = Measured(bare, bare.iloc[:, :0])
    else:
        chooser = (
            partial(_matching, settings["sample_columns"]) if "sample_columns" in settings else None
        )
        measured = read_expression(
            path, chooser or (sheet.choose if sheet and sheet_decides else None)
        )
        if chooser and not chooser(list(measured.values)):
            raise InputError(
                f"{path}: no column matches `sample_columns`. It has {examples(measured.values)}."
            )
        findings.note_each(
            source,
            "columns that are not samples",
            measured.others.columns,
            "ignored",
            check=bool(measured.others.select_dtypes("number").size),
        )
    findings.note(source, "genes read", len(measured.values), Path(path).name)
    findings.note(source, "samples read", measured.values.shape[1])
    if sheet:
        _account_for_unlisted(measured, sheet, findings, condition)
    values, others = distinct_rows(measured, source, findings)
    values = values.loc[:, usable_samples(values, source, findings)]
    rows = (
        sheet.describe(values.columns, "samples", findings, condition)
        if sheet
        else pd.DataFrame(index=range(values.shape[1]))
    )
    if sheet:
        unlisted = values.columns[rows["sample"].isna().to_numpy()]
        findings.note_each(
            source, "columns without a row", unlisted, "left out of the trait tests", check=True
        )
    rows = rows.assign(sample=values.columns)
    return Described(values, others, rows[["sample", *rows.columns.drop("sample")]])


def _matching(patterns: list[str], columns: list[str]) -> list[int]:
    return [
        at
        for at, name in enumerate(columns)
        if any(name == own or fnmatch.fnmatchcase(name, own) for own in patterns)
    ]


def _account_for_unlisted(
    measured: Measured, sheet: Sheet, findings: Findings, condition: str | None
) -> None:
    """Either side may have extra samples. Extra ones on both that look alike are typos."""
    listed = sheet.choose(list(measured.values))
    extra = [*measured.others.select_dtypes("number"), *np.delete(measured.values.columns, listed)]
    absent = sheet.absent(list(measured.values))
    slips = {
        own: close[0]
        for own in extra[:200]
        if (close := difflib.get_close_matches(own, absent, 1, 0.7))
    }
    if slips and (condition is None or len(slips) < len(listed)):
        raise InputError(
            f"the sample sheet lacks the columns {examples(slips)}, and lists "
            f"{examples(slips.values())}, which are not columns. Spell the samples alike in both."
        )
    if condition is None:
        findings.note_each("samples", "samples without a column", absent, "left out", check=True)


def prepare_groups(
    tables: Mapping[str, Described], settings: Settings, source: str, findings: Findings
) -> Groups:
    """Screen and log tables that have the same genes, all in one way."""
    raw = {name: own.values for name, own in tables.items()}
    sheets = {name: own.sheet for name, own in tables.items()}
    scale, reason = one_transform(raw, settings["transform"])
    is_refined, floor = settings["mode"] == "refined", settings.get("min_expression")
    quality = {}
    for name, own in raw.items():
        values = own.to_numpy()
        failed = failed_libraries(values, are_counts=scale == "log_cpm") & is_refined
        findings.note_each(name, "failed libraries", own.columns[failed], "dropped", check=True)
        depth = np.nansum(values, axis=0) if scale == "log_cpm" else np.nan
        quality[name] = pd.DataFrame(
            {"sample": own.columns, "depth": depth, "flag": np.where(failed, "failed", "")}
        )
        if failed.any():
            raw[name], sheets[name] = (
                own.loc[:, ~failed],
                sheets[name][~failed].reset_index(drop=True),
            )
    findings.note(
        source,
        f"transform: {scale}",
        sum(own.shape[1] for own in raw.values()),
        reason,
        check=settings["transform"] == "auto",
    )
    logs, scales = logged_together(raw, scale)

    genes = next(iter(raw.values())).index
    kept = np.ones(len(genes), bool)
    if floor is not None:
        reached = [(own >= floor).to_numpy() for own in raw.values()]
        kept = np.hstack(reached).mean(axis=1) >= 0.25
        action = f"dropped, as under a quarter of the samples reach {floor:g}"
        findings.note_each(source, "genes below min_expression", genes[~kept], action)
    elif is_refined and scale == "log_cpm":
        kept = ~np.all([barely_seen(own.to_numpy()) for own in raw.values()], axis=0)
        findings.note_each(source, "genes that are barely seen", genes[~kept], "dropped")
    # A tissue's own genes are often all zero in the others. `paper` cannot allow for it.
    varies = np.any([own.max(axis=1) > own.min(axis=1) for own in logs.values()], axis=0)
    spared = genes[varies & is_refined]
    for name in logs:
        with findings.checking(name):
            own = logs[name] if kept.all() else logs[name][kept]
            logs[name] = complete_and_varying(own, name, findings, spared=spared)
            outlying = outlying_samples(logs[name].to_numpy())
            findings.note_each(
                name, "outlying samples", logs[name].columns[outlying], "kept", check=True
            )
            rows = quality[name].index[quality[name]["flag"] == ""]
            quality[name].loc[rows[outlying], "flag"] = "outlying"
    return Groups(logs, sheets, scales, stack(quality, "group"))


def note_roles(sheet: pd.DataFrame, covariates: list[str], source: str, findings: Findings) -> None:
    traits = [name for name in sheet if name not in (*ROLES, *covariates)]
    findings.note_each(source, "covariates", covariates, "regressed out", check=True)
    findings.note_each(
        source, "traits", traits, "tested; list them under `covariates` to remove them"
    )
