"""Match a sample sheet to the columns of the expression tables."""

import re
from collections.abc import Mapping

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.inputs.findings import Findings

# featureCounts names a sample by its file, to which STAR and samtools add their words.
BAM_FILE = re.compile(r"^(?:.*/)?(.+?)(?:[._]?Aligned.*|[._]sorted)?\.[bs]am$")


def split_by_condition(
    matrix: pd.DataFrame, sheet: pd.DataFrame, findings: Findings
) -> dict[str, pd.DataFrame]:
    """Cut one matrix into its conditions, in the order in which they first come in it."""
    if "condition" not in sheet:
        raise InputError(f"the sample sheet needs a column named 'condition', but has {[*sheet]}")
    rows = match_sheet(matrix.columns, sheet, "samples", findings)
    conditions = rows["condition"]
    unplaced = matrix.columns[conditions.isna().to_numpy()]
    findings.note_each("samples", "columns without a condition", unplaced, "left out")
    names = conditions.dropna().unique()
    if len(names) < 2:
        raise InputError(f"two or more conditions are needed, but the samples have {[*names]}")
    return {name: matrix.loc[:, (conditions == name).to_numpy()] for name in names}


def describe_samples(
    matrices: Mapping[str, pd.DataFrame], sheet: pd.DataFrame | None, findings: Findings
) -> pd.DataFrame:
    """Give the sheet's row for each column of each matrix, in their order."""
    described = []
    for name, matrix in matrices.items():
        findings.note(name, "samples kept", matrix.shape[1])
        rows = pd.DataFrame(index=range(matrix.shape[1]))
        if sheet is not None:
            rows = rows_of(matrix.columns, _rows_about(name, sheet))
            if (unlisted := rows["sample"].isna().to_numpy()).any():
                raise InputError(
                    f"The sample sheet lacks {examples(matrix.columns[unlisted])} of {name}; "
                    f"it lists samples like {examples(sheet['sample'])}."
                )
        described.append(rows.assign(condition=name, sample=matrix.columns))
    samples = pd.concat(described, ignore_index=True)
    first = ["condition", "sample"]
    return samples[[*first, *samples.columns.difference(first, sort=False)]]


def match_sheet(
    columns: pd.Index, sheet: pd.DataFrame, source: str, findings: Findings
) -> pd.DataFrame:
    """Give `rows_of` the columns. Either side may have extra samples; both suggest a typo."""
    rows = rows_of(columns, sheet)
    unlisted = columns[rows["sample"].isna().to_numpy()]
    absent = sheet["sample"][~sheet["sample"].isin(rows["sample"])]
    if len(unlisted) and len(absent):
        raise InputError(
            f"the sample sheet lacks the columns {examples(unlisted)}, and lists "
            f"{examples(absent)}, which are not columns. Spell the samples alike in both."
        )
    findings.note_each(source, "samples without a column", absent, "left out")
    return rows


def rows_of(columns: pd.Index, sheet: pd.DataFrame) -> pd.DataFrame:
    """Look columns up in the sheet, allowing for case, R's rewriting and BAM files' names."""
    repeated = sheet["sample"].duplicated()
    if repeated.any():
        line = repeated.idxmax()
        raise InputError(
            f"sample sheet, line {line}: {sheet['sample'][line]!r} is listed twice, differently"
        )
    loosely = sheet["sample"].map(_loose)
    names = dict(zip(loosely, sheet["sample"], strict=True)) if loosely.is_unique else {}
    listed = set(sheet["sample"])
    keys = [name if name in listed else names.get(_loose(name)) for name in columns]
    return sheet.set_index("sample", drop=False).reindex(keys).reset_index(drop=True)


def _loose(name: str) -> str:
    name = BAM_FILE.sub(r"\1", name)
    return re.sub(r"^x(?=\d)", "", re.sub(r"[\s_.\-]", ".", name.casefold()))


def _rows_about(name: str, sheet: pd.DataFrame) -> pd.DataFrame:
    """Narrow the sheet to one condition, since conditions may reuse sample names."""
    if "condition" not in sheet or sheet["sample"].is_unique:
        return sheet
    return sheet[sheet["condition"].str.casefold() == name.casefold()]
