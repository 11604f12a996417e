"""Gene ids: the same tidying for every file, and matching between files."""

import re
from functools import cache

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.inputs.findings import Findings

ENSEMBL_VERSION = r"^(ENS[A-Z]*[GTP]\d{6,})\.\d+$"
# GFF files put `gene:` or `gene-` before an id, and others its database.
PREFIX = re.compile(r"^(?:gene:|gene[-_](?=.*[A-Za-z])|\w+:(?=ENS|FBgn|WBGene))")
# A column of numbers with gaps is often written as decimals.
WITH_SUFFIX = re.compile(rf"{ENSEMBL_VERSION}|(\d+)\.0")
MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec)"
DATE = rf"\d\d?[-. ]+{MONTH}(?:-\d+)?|{MONTH}-\d\d|\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{2,4}}"
LEAST_MATCH = 0.1


@cache
def plain_id(spelling: str) -> str:
    """Remove what programs add to an id: a prefix, Ensembl's version or a decimal zero."""
    spelling = PREFIX.sub("", spelling)
    return (found[1] or found[2]) if (found := WITH_SUFFIX.fullmatch(spelling)) else spelling


def tidy_ids(ids: pd.Series, source: str, findings: Findings) -> pd.Series:
    tidied = ids.str.replace(ENSEMBL_VERSION, r"\1", regex=True)
    if versioned := int((tidied != ids).sum()):
        findings.note(source, "Ensembl ids with a version", versioned, "version removed")
    distinct = tidied.drop_duplicates()
    findings.note_each(
        source,
        "ids that a spreadsheet turned into dates",
        distinct[distinct.str.fullmatch(DATE)],
        "kept as they are; restore the symbols so that they match other files",
    )
    return tidied


def spellings_in(known: pd.Index, ids: pd.Series) -> dict[str, str]:
    """Give the spelling in `known` of each of `ids` that it has.

    Case tells genes apart in some species, so it is ignored only where a whole file differs in it.
    """
    distinct = pd.Series(ids.unique()).dropna().tolist()
    plain = list(map(plain_id, distinct))
    wanted = set(map(str.casefold, plain))
    names = [name for name in known.tolist() if plain_id(name).casefold() in wanted]
    if not names:
        return {}
    plain_names = list(map(plain_id, names))
    by_plain = _unambiguous(plain_names, names)
    by_folded = _unambiguous(list(map(str.casefold, plain_names)), names)
    exact = {
        own: by_plain[key] for own, key in zip(distinct, plain, strict=True) if key in by_plain
    }
    exact |= {own: own for own in set(names).intersection(distinct)}
    keys = zip(distinct, map(str.casefold, plain), strict=True)
    folded = {own: by_folded[key] for own, key in keys if key in by_folded}
    return folded | exact if len(folded) > 1.25 * len(exact) else exact


def _unambiguous(keys: list[str], names: list[str]) -> dict[str, str]:
    lookup = dict(zip(keys, names, strict=True))
    for key in {key for key, name in zip(keys, names, strict=True) if lookup[key] != name}:
        del lookup[key]
    return lookup


def respell(ids: pd.Series, known: pd.Index) -> pd.Series:
    """Spell `ids` as `known` does, with NaN for the unknown."""
    return ids.map(spellings_in(known, ids)).astype(str)


def count_known(ids: pd.Series, known: pd.Index) -> int:
    return len(set(spellings_in(known, ids).values()))


def match_ids(
    ids: pd.Series, known: pd.Index, source: str, findings: Findings, *, of: str
) -> pd.Series:
    """Respell `ids`, note how many matched, and refuse a match too poor to be meant."""
    matched = respell(ids, known)
    listed, found = ids.nunique(), matched.nunique()
    if not listed:
        raise InputError(f"it has no ids to match with the genes of {of}. Is a column empty?")
    if found < max(1, LEAST_MATCH * min(listed, len(known))):
        raise InputError(
            f"only {found:,} of its {listed:,} ids are among the {len(known):,} genes of {of}. "
            f"It has ids like {examples(ids[matched.isna()].dropna().unique())}; "
            f"{of} has ids like {examples(known)}. Use one kind of id in both."
        )
    detail = f"of {listed:,} in the file and {len(known):,} in {of}"
    findings.note(source, f"ids matched in {of}", found, detail)
    return matched
