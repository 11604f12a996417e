"""Gene ids: the same tidying for every file, and matching between files."""

import re
from collections.abc import Mapping
from functools import cache

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.model import Findings

ENSEMBL_VERSION = r"^(ENS[A-Z]*[GTP]\d{6,})\.\d+$"
# GFF files put `gene:` or `gene-` before an id, and others its database.
PREFIX = re.compile(r"^(?:gene:|gene[-_](?=.*[A-Za-z])|\w+:(?=ENS|FBgn|WBGene))")
# A column of numbers with gaps is often written as decimals.
WITH_SUFFIX = re.compile(rf"{ENSEMBL_VERSION}|(\d+)\.0")
MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec)"
DATE = rf"\d\d?[-. ]+{MONTH}(?:-\d+)?|{MONTH}-\d\d|\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{2,4}}"
LEAST_MATCH = 0.1
# What makes a gene's id that of its isoform or protein: _i1, .p1, .t1, -RA.
ISOFORM = re.compile(r"(?:[._-][A-Za-z]{0,2}\d{1,3}|-[RP][A-Z])$")
# A looser reading of a file's ids must match this many times as many.
CLEAR_GAIN = 1.25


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

    Case tells genes apart in some species, and a suffix can be part of a name. So each is ignored
    only where the file as a whole shows that it differs in that way.
    """
    distinct = ids.dropna().unique().tolist()
    names = known.tolist()
    exact = set(names)
    found = {own: own for own in distinct if own in exact}
    if len(found) == len(distinct):
        return found
    aliases = [(alias, name) for name in names for alias in _aliases(name)]
    lookup = _unambiguous(aliases)
    waiting = [(alias, own) for own in distinct if own not in found for alias in _aliases(own)]
    found = {own: lookup[alias] for alias, own in reversed(waiting) if alias in lookup} | found
    waiting = [(alias, own) for alias, own in waiting if own not in found]
    if len(waiting) < (CLEAR_GAIN - 1) * len(found):
        return found
    folded = _unambiguous([(alias.casefold(), name) for alias, name in aliases])
    by_case = {own: folded[key] for alias, own in waiting if (key := alias.casefold()) in folded}
    by_gene = {own: gene for alias, own in waiting if (gene := _gene_of(alias, lookup))}
    looser = max(by_case, by_gene, key=len)
    return looser | found if len(looser) + len(found) > CLEAR_GAIN * len(found) else found


def _aliases(spelling: str) -> list[str]:
    """`ID|name` goes by either part."""
    if spelling.isalnum():
        return [spelling]
    return [plain_id(part) for part in dict.fromkeys([spelling, *spelling.split("|")])]


def _gene_of(isoform: str, genes: Mapping[str, str]) -> str | None:
    while (shorter := ISOFORM.sub("", isoform)) != isoform:
        if shorter in genes:
            return genes[shorter]
        isoform = shorter
    return None


def _unambiguous(pairs: list[tuple[str, str]]) -> dict[str, str]:
    lookup = dict(pairs)
    for key in {key for key, name in pairs if lookup[key] != name}:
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
