"""Sample sheets, and which of their rows goes with which column of an expression table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import pandas as pd

from crossmod.errors import InputError, examples, naming
from crossmod.expression.sheet import ROLES, UNMEASURED, is_batch, name_key, tidy_sheet, words_of
from crossmod.model import Findings
from crossmod.read.layout import MISSING
from crossmod.read.table import Table, read_table

# The columns in which the rows of one sample's lanes differ.
LANE = re.compile(r"(?i).*\.(f(ast)?q|[bs]am|cram)(\.gz)?|[SED]RR\d+|L(ane)?_?0*\d{1,3}")


class Sheet:
    """A sheet as it was read. Its samples are known only beside the columns of a table.

    `roles` names its columns of sample, condition and subject, where the study does.
    """

    def __init__(self, table: Table, roles: Mapping[str, str]) -> None:
        self.table, self.renamed = table, {}
        for role, name in roles.items():
            if (at := table.position(name)) is None:
                raise InputError(
                    f"{table.path}: has no column {name!r}, which `{role}` names. It has "
                    f"{table.header}."
                )
            self.renamed[role] = at

    @classmethod
    def read(cls, path: str, settings: Mapping[str, Any], roles: Iterable[str] = ROLES) -> Self:
        named = {role: settings[role] for role in roles if role in settings}
        return cls(read_table(path, is_header=_is_header), named)

    def choose(self, columns: list[str]) -> list[int]:
        """Give the positions of the `columns` that the sheet lists."""
        return sorted(self._match(columns)[1])

    def describe(
        self, columns: pd.Index, source: str, findings: Findings, condition: str | None = None
    ) -> pd.DataFrame:
        """Give a row for each of `columns`, without a `sample` where the sheet has none."""
        at, listed = self._match(list(columns))
        if not listed:
            seen = "; ".join(
                f"{name}: {examples(self.table.cells[at].dropna(), 2)}"
                for at, name in enumerate(self.table.header[:6])
            )
            raise InputError(
                f"{self.table.path}: no column lists the samples {examples(columns)}. It has "
                f"{seen}. Spell the samples alike in both, and set `sample` to their column if "
                "need be."
            )
        sheet = self._tidy(at)
        if (
            condition
            and "condition" in sheet
            and sheet.groupby("sample")["condition"].nunique().max() > 1
        ):
            sheet = sheet[sheet["condition"].str.casefold() == condition.casefold()]
        sheet = _one_row_each(sheet, source, findings).set_index("sample", drop=False)
        return sheet.reindex([listed.get(at) for at in range(len(columns))]).reset_index(drop=True)

    def absent(self, columns: list[str]) -> list[str]:
        """Give the sheet's samples that are none of `columns`."""
        at, listed = self._match(columns)
        names = self.table.cells[at].dropna()
        return [*names[~names.isin(listed.values())].unique()] if listed else []

    def _match(self, columns: list[str]) -> tuple[int, dict[int, str]]:
        """Give the sheet's column that names most `columns`, and its name for each by position."""
        keys = [name_key(name) for name in self.table.header]
        usual = [at for at, key in enumerate(keys) if ROLES["sample"].fullmatch(key)]
        tried = (
            [self.renamed["sample"]] if "sample" in self.renamed else [*usual, *self.table.cells]
        )
        names = {at: self.table.cells[at].dropna().unique().tolist() for at in tried}
        for match in (_by_spelling, _within_file_names):
            found = {at: match(columns, own) for at, own in names.items()}
            best = max(found, key=lambda at: len(set(found[at].values())))
            if len(set(found[best].values())) >= min(
                max(2, len(names[best]) // 4), len(columns) // 2
            ):
                return best, found[best]
        return best, {}

    def _tidy(self, sample_at: int) -> pd.DataFrame:
        table, roles = self.table, self.renamed | {"sample": sample_at}
        columns = {role: table.cells[at] for role, at in roles.items()}
        for at, name in enumerate(table.header):
            if at not in roles.values() and (name or at):
                is_taken = any(ROLES[role].fullmatch(name_key(name)) for role in roles)
                title = f"{name} (other)" if is_taken else name or f"column {at + 1}"
                if title in columns:
                    raise InputError(f"{table.path}: has two columns named {name!r}")
                columns[title] = self._as_numbers(at)
        with naming(table.path):
            return tidy_sheet(pd.DataFrame(columns).dropna(subset="sample"))

    def _as_numbers(self, at: int) -> pd.Series:
        """Convert a column of numbers in the file's own notation. A slip among them is an error."""
        table, name = self.table, self.table.header[at]
        column = table.cells[at]
        measured = column.mask(column.isin(MISSING) | column.str.fullmatch(UNMEASURED))
        if is_batch(name) or any(role.fullmatch(name_key(name)) for role in ROLES.values()):
            return column
        numbers = table.parse_numbers(measured)
        if numbers.count() <= measured.count() / 2 or (
            numbers.count() < measured.count() and measured[numbers.isna()].duplicated().any()
        ):
            return column
        return replace(table, cells=measured.to_frame(at)).numbers(at)


def _is_header(row: Sequence[str]) -> bool:
    """R's row names leave the first title empty, so one trait makes a header of a single cell."""
    has_role = any(role.fullmatch(name_key(cell)) for cell in row for role in ROLES.values())
    return len(row) > 1 and (has_role or (len(row) == 2 and not row[0]))


def _loose(name: str) -> str:
    """Allow for case, and for R's rewriting of punctuation and of a leading digit."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"\W|_", ".", name.casefold()))


def _by_spelling(columns: list[str], names: list[str]) -> dict[int, str]:
    loosely = {_loose(name): name for name in names}
    lookup = loosely if len(loosely) == len(names) else {}
    exact = set(names)
    found = {at: own if own in exact else lookup.get(_loose(own)) for at, own in enumerate(columns)}
    return {at: name for at, name in found.items() if name}


def _within_file_names(columns: list[str], names: list[str]) -> dict[int, str]:
    """Programs put the same words around each sample's name. Find those that most columns share."""
    by_affixes: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    keys = [(_loose(name), name) for name in names[:5000]]
    for at, column in enumerate(_loose(own.rpartition("/")[2]) for own in columns):
        for key, name in keys:
            before, found, after = column.partition(key)
            if found and not (before[-1:].isdigit() or after[:1].isdigit()):
                by_affixes[before, re.sub(r"\d+", "0", after)][at] = name
    return max(by_affixes.values(), key=lambda own: len(set(own.values())), default={})


def _one_row_each(sheet: pd.DataFrame, source: str, findings: Findings) -> pd.DataFrame:
    """Merge the rows of a sample's lanes, without the columns in which they differ."""
    if sheet["sample"].is_unique:
        return sheet
    varying = sheet.groupby("sample").nunique().max().loc[lambda counts: counts > 1].index
    are_lanes = any(
        {"lane", "run"} & set(words_of(name)) or sheet[name].astype(str).str.fullmatch(LANE).all()
        for name in varying
    )
    if len(varying) and (not are_lanes or varying.isin(list(ROLES)).any()):
        line = sheet["sample"].duplicated().idxmax()
        raise InputError(
            f"sample sheet, line {line}: {sheet['sample'][line]!r} is listed twice, and differs "
            f"in {examples(varying)}"
        )
    findings.note_each(source, "columns that differ between a sample's rows", varying, "left out")
    return sheet.drop(columns=varying).groupby("sample", sort=False, as_index=False).first()
