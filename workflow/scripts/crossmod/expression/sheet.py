"""What the columns of a sample sheet mean, in a study's file and in the Python API alike."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError

ROLES = {
    "sample": re.compile(r"samples?|sample(id|name)"),
    "condition": re.compile(r"conditions?"),
    "subject": re.compile(r"(subject|donor|patient|individual)(id)?"),
}
MISSING = r"(?i)|#?n/?a|nan|null|<na>"
# Among numbers and subjects these are missing too. Elsewhere `None` and `-` are levels.
UNMEASURED = r"(?i)none|n\.?[ad]\.?|unknown|missing|[?.]|-+"
# Letter case tells alleles apart, as in AA, Aa and aa.
GENOTYPE = re.compile(r"(?:([a-z])/?\1)+")


def name_key(name: object) -> str:
    """Reduce a column's name to what matters: no case, spaces or punctuation."""
    return re.sub(r"[\s_.\-]+", "", str(name)).casefold()


def words_of(name: object) -> list[str]:
    """Split `seq_batch`, `RNA batch`, `seqBatch` or `batch2` into lower-case words."""
    return [
        word.casefold() for word in re.findall(r"[A-Z]+(?![a-z])|[^\W\d_][^\WA-Z\d_]*", str(name))
    ]


def is_batch(name: object) -> bool:
    return "batch" in words_of(name)


def tidy_sheet(sheet: pd.DataFrame) -> pd.DataFrame:
    """Give the roles their usual names, numbers as numbers and all else as text."""
    if not isinstance(sheet, pd.DataFrame):
        raise InputError("`samples` must be a data frame with a row for each sample.")
    sheet = sheet.rename(columns=str)
    if sheet.columns.has_duplicates:
        raise InputError(f"has two columns named {sheet.columns[sheet.columns.duplicated()][0]!r}")
    for role, spellings in ROLES.items():
        named = [name for name in sheet if spellings.fullmatch(name_key(name))]
        if named and role not in sheet:
            sheet = sheet.rename(
                columns={min(named, key=lambda name: name_key(name) != role): role}
            )
    columns = {str(name): _tidy_column(str(name), column) for name, column in sheet.items()}
    used = {name: own for name, own in columns.items() if name in ROLES or own.notna().any()}
    return pd.DataFrame(used).drop_duplicates()


def _tidy_column(name: str, column: pd.Series) -> pd.Series:
    is_label = name in ROLES or is_batch(name)
    if column.dtype.kind in "iuf" and not is_label:
        return column.astype(float)
    text = column.astype(str).str.strip().replace("", None)
    if name == "sample":
        return text
    if name != "condition":
        text = text.mask(text.str.fullmatch(MISSING))
    measured = text.mask(text.str.fullmatch(UNMEASURED))
    numbers = pd.to_numeric(measured, errors="coerce")
    if not is_label and numbers.count() == measured.count() > 0:
        return numbers.astype(float)
    return _in_one_case(measured if name == "subject" else text)


def _in_one_case(column: pd.Series) -> pd.Series:
    """Take `Liver` and `liver` for one level, spelt as it most often is."""
    spellings = column.value_counts().index.to_series()
    folded = spellings.str.casefold()
    commonest = spellings.groupby(folded).transform("first")
    is_genotype = folded.map(GENOTYPE.fullmatch).notna()
    return column.map(commonest.mask(is_genotype, spellings)).astype(str)


def subject_codes(sheet: pd.DataFrame) -> NDArray[np.intp]:
    """Number the subjects from 0. A sample without one is a subject of its own."""
    codes = pd.factorize(sheet.reindex(columns=["subject"])["subject"])[0]
    return pd.factorize(np.where(codes < 0, -1 - np.arange(len(sheet)), codes))[0]
