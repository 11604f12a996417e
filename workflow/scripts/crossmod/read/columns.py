"""Tell which columns of an expression table are samples, when no sheet says so."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.expression.correlation import unit_rows
from crossmod.expression.sheet import name_key
from crossmod.read.layout import MISSING
from crossmod.read.table import Table

# The tests of DESeq2, edgeR and limma, and the detection calls of arrays.
STATISTIC = re.compile(
    r"basemean.*|.*(foldchange|log2?fc).*|logcpm|lfcse|aveexpr|fdr|.*padj|.*pvalue"
    r"|(.*detection|adj)?pval|qval(ue)?"
)
# These could be samples, unless they stand beside one of the above.
SHORT_STATISTICS = {"stat", "f", "lr", "t", "b"}
UNIT = re.compile(r"(?<![a-z])(?:(?:read|raw|expected)?[ _.]?counts?|fpkm|rpkm|tpm|cpm)(?![a-z])")
# Annotation that can hold numbers like a sample's, so that only its name gives it away.
ANNOTATION = re.compile(
    r"(gene|transcript|eff|effective|chrom|tx)?(chr|chrom|chromosome(name)?|seqnames?|strand|width|length)"
    r"|(gene|chrom|tx)(start|end|stop).*|(start|end|stop)(position|\(bp\))|(percentagegene)?gccontent"
    r"|(ncbi)?gene(id|name|symbol)|entrez(gene)?(id)?|symbol|taxid|total|sum|mean|average|unnamed:0"
)
COORDINATES = {"start", "end", "stop", "gc"}
SAMPLED_GENES = 2000
# Beside the typical column: a factor in size, and a share of its agreement with the others.
MOST_FACTOR, LEAST_AGREEMENT = 30, 0.4


def sample_columns(table: Table) -> list[int]:
    """Give the positions of the samples. Of a sample in several units, only the first is one."""
    keys = list(map(name_key, table.header))
    others = _statistics(keys) | _further_quantities(table.header)
    others |= {at for at, key in enumerate(keys) if not key or ANNOTATION.fullmatch(key)}
    others |= _coordinates(table, keys, others)
    numeric = [at for at in range(1, len(keys)) if at not in others and _is_measured(table, at)]
    if len(numeric) < 4:
        return numeric
    rows = table.cells[numeric].iloc[:: max(1, len(table.cells) // SAMPLED_GENES)]
    unlike = _unlike_the_others(pd.DataFrame({at: table.parse_numbers(rows[at]) for at in numeric}))
    # Annotation stands before or after the samples. An odd one named like the rest is a sample.
    shapes = pd.Series([re.sub(r"\d+", "0", keys[at]) for at in numeric])
    is_odd = unlike & ~shapes.isin(shapes[~unlike]).to_numpy()
    at_edge = np.logical_and.accumulate(is_odd) | np.logical_and.accumulate(is_odd[::-1])[::-1]
    return [*compress(numeric, ~at_edge)] if at_edge.mean() <= 0.5 else numeric


def _unlike_the_others(values: pd.DataFrame) -> NDArray[np.bool_]:
    """Compare each column's size, signs, fractions and order of genes with the typical column's."""
    filled = values.where(values != 0)
    size = np.log(filled.abs().median())
    unlike = (size - size.median()).abs() > np.log(MOST_FACTOR)
    for marks in (filled < 0, filled % 1 > 0):
        share = marks.sum() / filled.count()
        unlike |= (share == 0) & (share.median() > 0.25) | (share > 0.5) & (share.median() == 0)
    ranks = unit_rows(values.rank().fillna(len(values) / 2).T)
    agreement = ranks @ unit_rows(np.median(ranks, axis=0)[None])[0]
    usual = np.median(agreement)
    return unlike.to_numpy() | ((usual > 0.7) & (agreement < LEAST_AGREEMENT * usual))


def _coordinates(table: Table, keys: list[str], annotation: set[int]) -> set[int]:
    """Samples can be named Start and End. Coordinates follow other annotation, or each other."""
    found: set[int] = set()
    for at in (at for at, key in enumerate(keys) if key in COORDINATES):
        if (
            keys[at : at + 2] in (["start", "end"], ["start", "stop"])
            and (
                table.parse_numbers(table.cells[at]) <= table.parse_numbers(table.cells[at + 1])
            ).all()
        ):
            found.add(at)
        if at - 1 in (annotation | found) - {0}:
            found.add(at)
    return found


def _statistics(keys: list[str]) -> set[int]:
    tests = {at for at, key in enumerate(keys) if STATISTIC.fullmatch(key)}
    short = {at for at, key in enumerate(keys) if key in SHORT_STATISTICS}
    return tests | {at for at in short if tests & {at - 1, at + 1}}


def _further_quantities(names: Sequence[str]) -> set[int]:
    """`A_FPKM` makes `A` a sample, and so `A_count` and `A_conf_lo` other quantities of it."""
    stems: dict[str, tuple[int, list[str]]] = {}
    for at, name in enumerate(map(str.casefold, names)):
        if units := UNIT.findall(name):
            stems.setdefault(UNIT.sub("", name).strip(" _.-"), (at, units))
    further = set()
    for at, name in enumerate(map(str.casefold, names)):
        units = UNIT.findall(name)
        cuts = (
            [UNIT.sub("", name).strip(" _.-")]
            if units
            else [name[: cut.start()] for cut in re.finditer(r"[ _.-]", name)]
        )
        if any(stem in stems and stems[stem][1] != units for stem in cuts):
            further.add(at)
    return further


def _is_measured(table: Table, at: int) -> bool:
    """Tell a column of text from one of numbers with a slip in it, which is an error."""
    column = table.cells[at]
    if column.dtype.kind in "iuf":
        return True
    filled = column[column.notna() & ~column.isin(MISSING)]
    is_word = filled.str.contains(r"[^\d\seE.,+\-\u2212]")
    words, numbers = filled[is_word].nunique(), filled[~is_word]
    return filled.empty or (
        is_word.mean() < 0.5 and numbers.nunique() > min(3 * words, len(numbers) / 2)
    )
