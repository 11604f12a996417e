"""Match a sample sheet to the columns of the expression tables."""

import re
from collections.abc import Mapping

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.covariates import LEAST_FREEDOM, covariate_basis
from crossmod.inputs.findings import Findings

# featureCounts names a sample by its file, to which STAR and samtools add their words.
BAM_FILE = re.compile(r"^(?:.*/)?(.+?)(?:[._]?Aligned.*|[._]sorted)?\.[bs]am$")


def split_by_condition(
    matrix: pd.DataFrame, sheet: pd.DataFrame, findings: Findings
) -> dict[str, pd.DataFrame]:
    """Cut one matrix into its conditions, in the order in which they first come in it."""
    if "condition" not in sheet:
        raise InputError(f"the sample sheet needs a column named 'condition', but has {[*sheet]}")
    rows = rows_of(matrix.columns, sheet)
    unlisted = rows["sample"].isna().to_numpy()
    absent = sheet["sample"][~sheet["sample"].isin(rows["sample"])]
    if unlisted.any() and len(absent):
        raise InputError(
            f"the sample sheet lacks the columns {examples(matrix.columns[unlisted])}, and lists "
            f"{examples(absent)}, which are not columns. Spell the samples alike in both."
        )
    conditions = rows["condition"]
    unplaced = matrix.columns[conditions.isna().to_numpy()]
    findings.note_each("samples", "columns without a condition", unplaced, "left out")
    findings.note_each("samples", "samples without a column", absent, "left out")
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


def require_enough_samples(samples: pd.DataFrame, covariates: list[str], *, halved: bool) -> None:
    """Refuse a condition that is too small for C3D, however its subjects may be `halved`."""
    needed = covariate_basis(samples[covariates]).shape[1] + LEAST_FREEDOM
    remedies = ["Add samples", *(["list fewer `covariates`"] if covariates else [])]
    if halved:
        needed += 1 + LEAST_FREEDOM  # the second half has a mean of its own
        remedies.append("use `mode: paper`")
    if len(samples) < needed:
        why = ", as `mode: refined` tests on each half of them" if halved else ""
        raise InputError(
            f"has {len(samples)} samples, and at least {needed} are needed{why}. "
            f"{', or '.join(remedies)}."
        )
    if halved and "subject" in samples and samples["subject"].eq(samples["subject"].iloc[0]).all():
        raise InputError(
            "all its samples are of one subject, and `mode: refined` tests on each half of the "
            "subjects. Check the sample sheet's `subject`, or use `mode: paper`."
        )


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
