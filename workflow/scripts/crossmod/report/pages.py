"""Fill in the templates of workflow/report. Whatever comes from a user is escaped."""

import base64
import gzip
import json
import math
import platform
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from crossmod import __version__
from crossmod.expression.covariates import choose_covariates
from crossmod.report.captions import FOLDER

# A one-file report opens a page as a data URL, which Chromium limits to 2 MB. Rows are in base 64
# within the page, and the page within the URL.
MOST_PACKED_BYTES = 1_000_000
LIBRARIES = [
    *("snakemake", "numpy", "scipy", "numba", "pandas", "scikit-learn"),
    *("kmedoids", "networkx", "matplotlib"),
]
TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def table_page(table: pd.DataFrame, *, study: str, title: str, caption: str, path: str) -> str:
    """Give a page that searches and sorts `table`, cut down if need be to each module's top."""
    shown = table
    if len(packed := _pack(shown)) > MOST_PACKED_BYTES:
        keys = [key for key in ("module", "group", "species", "collection") if key in table]
        places = table.groupby(keys or (lambda _: 0), dropna=False).cumcount()
        while len(packed) > MOST_PACKED_BYTES:
            count = int(0.95 * len(shown) * MOST_PACKED_BYTES / len(packed))
            shown = table.loc[places.sort_values(kind="stable").index[:count].sort_values()]
            packed = _pack(shown)
    return TEMPLATES.get_template("table.html").render(
        study=study,
        title=title,
        caption=caption,
        path=path,
        rows=len(table),
        shown=len(shown),
        packed=base64.b64encode(packed).decode(),
    )


def methods_page(
    study: str, settings: Mapping[str, Any], tables: Mapping[str, pd.DataFrame]
) -> str:
    """Describe what was done, going by the settings and by which tables were made."""
    findings = tables["input_summary"].groupby("finding")["input"].agg(list)
    samples = tables.get("samples", pd.DataFrame(columns=["condition"]))
    return TEMPLATES.get_template("methods.html").render(
        study=study,
        title="Methods",
        settings=settings,
        tables=tables,
        findings=findings.to_dict(),
        conditions=samples["condition"].unique(),
        covariates=choose_covariates(samples, settings.get("covariates")),
        versions=software_versions(),
    )


def settings_page(study: str, settings: Mapping[str, Any]) -> str:
    return TEMPLATES.get_template("settings.html").render(
        study=study,
        title="Settings and versions",
        settings=yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, width=200),
        versions=software_versions(),
    )


def software_versions() -> dict[str, str]:
    own = {"crossmod": __version__, "Python": platform.python_version()}
    return own | {name: version(name) for name in LIBRARIES}


def _pack(table: pd.DataFrame) -> bytes:
    """Compress the table column by column. Cells travel as text, since JSON has no infinity."""
    columns = [
        {"name": name, "numeric": column.dtype.kind in "iuf", "cells": [*map(_as_text, column)]}
        for name, column in table.items()
    ]
    return gzip.compress(json.dumps(columns).encode(), compresslevel=6, mtime=0)


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if math.isnan(cell):
        return ""
    return f"{cell:.0f}" if 1000 <= abs(cell) < 1e15 else f"{cell:.4g}"
