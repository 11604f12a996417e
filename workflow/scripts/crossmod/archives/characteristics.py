"""From an archive's description of its samples to a sample sheet."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.sheet import name_key
from crossmod.read.layout import MISSING

Request = Mapping[str, Any]
ROLES = ["sample", "condition", "subject"]
UNKNOWN = r"(?i)unknown(_\w+)?|not[ _](available|applicable|specified|known|determined)|n\.?d\.?|-+"
# Other names for one characteristic: ArrayExpress changed its vocabulary over the years.
SYNONYMS = {"strainorline": "strain", "strainbackground": "strain", "organismpart": "tissue"}


def choose_samples(described: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Apply `titles` and `keep`, and name the columns of `condition` and `subject`."""
    samples = described
    if "titles" in request:
        parts = samples["title"].str.extract(f"^(?:{request['titles']})$")
        parts = parts[list(re.compile(request["titles"]).groupindex)]
        if parts.isna().all(axis=None):
            raise InputError(f"`titles` matches none of {_quoted(samples['title'])}")
        samples = _with_columns(samples, parts)[parts.notna().any(axis=1)]
    for name, wanted in request.get("keep", {}).items():
        values = samples if name == "any" else _characteristic(samples, name).to_frame()
        pattern = "|".join(re.escape(value).replace(r"\*", ".*") for value in wanted)
        matches = values.astype("str").apply(_matches, pattern=pattern).any(axis=1)
        if not matches.any():
            raise InputError(f"`keep` finds none of {wanted}. The samples have:{_listed(values)}")
        samples = samples[matches]
    roles = {role: _characteristic(samples, request[role]) for role in ROLES if role in request}
    if "average_by" in request:
        _characteristic(samples, request["average_by"])  # a mistake shows before the downloads
    samples = _with_columns(samples, pd.DataFrame(roles, samples.index))
    if "condition" in samples:
        # Result tables list conditions with commas between them.
        samples["condition"] = samples["condition"].str.replace(",", ";")
    return samples.reset_index(drop=True)


def average_replicates(
    values: pd.DataFrame, samples: pd.DataFrame, name: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Average the samples that share a characteristic and a condition; it becomes their subject."""
    groups = _characteristic(samples, name)
    if groups.isna().any():
        lacking = _quoted(samples["sample"][groups.isna()])
        raise InputError(f"cannot average by {name!r}, which {lacking} lack. Narrow it by `keep`.")
    labels = groups + " " + samples["condition"].fillna("") if "condition" in samples else groups
    by_label = samples.assign(subject=samples.get("subject", groups)).groupby(labels.to_numpy())
    shared = by_label.first().loc[:, by_label.nunique().max() <= 1]
    means = values[samples["sample"]].T.groupby(labels.to_numpy()).mean().T
    return means, shared.assign(sample=shared.index).reset_index(drop=True)


def as_sheet(samples: pd.DataFrame) -> pd.DataFrame:
    """Put the roles first, and make each other column all numbers or all text."""
    sheet = samples[[role for role in ROLES if role in samples]].copy()
    for name in samples.columns.difference(ROLES, sort=False):
        text = samples[name].astype("str")
        text = text.mask(text.isin(MISSING) | text.str.fullmatch(UNKNOWN))
        numbers = pd.to_numeric(text, errors="coerce").count()
        if text.count():
            sheet[name] = f"{name} " + text if 0 < numbers < text.count() else text
    return sheet


def join_sheets(sheets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Stack the sheets of several series, each one condition, under the first spellings."""
    spellings: dict[str, str] = {}
    own = []
    for name, sheet in sheets.items():
        names = pd.Index(
            [spellings.setdefault(_meaning(column), column) for column in sheet.columns]
        )
        own.append(sheet.set_axis(names, axis=1).loc[:, ~names.duplicated()].assign(condition=name))
    return as_sheet(pd.concat(own, ignore_index=True))


def _characteristic(samples: pd.DataFrame, name: str) -> pd.Series:
    for key in (name_key, _meaning):
        if found := [column for column in samples.columns if key(column) == key(name)]:
            return samples[found[0]]
    raise InputError(f"the samples have no characteristic {name!r}. They have:{_listed(samples)}")


def _meaning(name: str) -> str:
    return SYNONYMS.get(name_key(name), name_key(name))


def _matches(values: pd.Series, pattern: str) -> pd.Series:
    """Match a value, or any one of several that were joined."""
    return values.str.fullmatch(f"(?:.*; )?(?:{pattern})(?:; .*)?", case=False, na=False)


def _listed(samples: pd.DataFrame) -> str:
    return "".join(f"\n  {column}: {_quoted(samples[column])}" for column in samples.columns)


def _with_columns(samples: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    replaced = samples.columns.map(name_key).isin(new.columns.map(name_key))
    return samples.loc[:, ~replaced].join(new)


def _quoted(values: pd.Series) -> str:
    return examples((repr(value[:60]) for value in values.dropna().unique()), 4)
