"""Tell which columns of an expression table are samples."""

import re
from collections.abc import Sequence

import pandas as pd

from crossmod.io.cells import MISSING
from crossmod.io.table import Table, name_key

# As featureCounts, StringTie, HOMER, BioMart and Bioconductor's ranges name them.
LOCATION = re.compile(r"chr|chrom|chromosome(name)?|seqnames?|strand")
ANNOTATION = re.compile(
    rf"{LOCATION.pattern}|width|(gene|transcript|eff|effective)?length"
    r"|(gene|chrom|tx)?(start|end|stop)(position|\(bp\))?|(percentagegene)?gc(content)?"
    r"|(ncbi)?gene(id|name|symbol)|entrez(gene)?(id)?|symbol|description|taxid"
    r"|total|sum|mean|average|unnamed:0"
)
# Time points and germinal centres are named so too, so their values decide.
AMBIGUOUS = {"start", "end", "stop", "gc"}
# The tests of DESeq2, edgeR and limma, and the detection calls of arrays.
STATISTIC = re.compile(
    r"basemean.*|.*(foldchange|log2?fc).*|logcpm|lfcse|aveexpr|fdr|.*padj|.*pvalue"
    r"|(.*detection|adj)?pval|qval(ue)?"
)
# These could be samples, unless they stand beside one of the above.
SHORT_STATISTICS = {"stat", "f", "lr", "t", "b"}
UNIT = re.compile(r"(?<![a-z])(?:(?:read|raw|expected)?[ _.]?counts?|fpkm|rpkm|tpm|cpm)(?![a-z])")


def sample_columns(table: Table) -> list[int]:
    """Give the positions of the samples. Of a sample in several units, only the first is one."""
    keys = list(map(name_key, table.header))
    others = _annotation(table, keys) | _statistics(keys) | _further_units(table.header)
    return [at for at in range(1, len(keys)) if at not in others and _is_measured(table.cells[at])]


def _annotation(table: Table, keys: list[str]) -> set[int]:
    found = {
        at for at, key in enumerate(keys) if ANNOTATION.fullmatch(key) and key not in AMBIGUOUS
    }

    def named(*names: str) -> dict[int, pd.Series]:
        positions = (at for at, key in enumerate(keys) if key in names)
        return {at: table.parse_numbers(table.cells[at]) for at in positions}

    found |= {at for at, values in named("gc").items() if _is_gc_content(values)}
    starts, ends = named("start"), named("end", "stop")
    if any(map(LOCATION.fullmatch, keys)) or _are_coordinates([*starts.values()], [*ends.values()]):
        found |= {*starts, *ends}
    return found


def _is_gc_content(values: pd.Series) -> bool:
    shares = values / 100 if values.max() > 1 else values
    return bool(shares.max() <= 1 and 0.15 < shares.median() < 0.85)


def _are_coordinates(starts: list[pd.Series], ends: list[pd.Series]) -> bool:
    """Coordinates are far above any typical count, or no gene ends before it starts."""
    if any(values.median() > 1e5 for values in [*starts, *ends]):
        return True
    return any(not (end < start).any() for start, end in zip(starts, ends, strict=False))


def _statistics(keys: list[str]) -> set[int]:
    tests = {at for at, key in enumerate(keys) if STATISTIC.fullmatch(key)}
    short = {at for at, key in enumerate(keys) if key in SHORT_STATISTICS}
    return tests | {at for at in short if tests & {at - 1, at + 1}}


def _further_units(names: Sequence[str]) -> set[int]:
    first_units: dict[str, list[str]] = {}
    further = set()
    for at, name in enumerate(map(str.casefold, names)):
        units = UNIT.findall(name)
        if units and first_units.setdefault(name_key(UNIT.sub("", name)), units) != units:
            further.add(at)
    return further


def _is_measured(column: pd.Series) -> bool:
    if column.dtype.kind in "iuf":
        return True
    filled = column[column.notna() & ~column.isin(MISSING)]
    # Text that holds no letters is numbers gone wrong, which must not be passed over.
    return filled.empty or bool(filled.str.contains(r"[^\W\deE]").mean() < 0.5)
