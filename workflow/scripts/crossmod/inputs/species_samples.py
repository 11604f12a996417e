"""The optional sample sheet of a species, which gives its traits."""

import pandas as pd

from crossmod.inputs.findings import Findings
from crossmod.inputs.samples import match_sheet
from crossmod.io.samples import read_samples


def load_species_sheet(
    path: str, columns: pd.Index, source: str, findings: Findings
) -> pd.DataFrame:
    """Give the sheet's row for each expression column, empty where the sheet has none."""
    rows = match_sheet(columns, read_samples(path), source, findings)
    unlisted = columns[rows["sample"].isna().to_numpy()]
    findings.note_each(source, "columns without a row", unlisted, "left out of the trait tests")
    traits = [name for name in rows if name not in ("sample", "subject")]
    findings.note_each(source, "traits", traits, "tested against each module")
    return rows
