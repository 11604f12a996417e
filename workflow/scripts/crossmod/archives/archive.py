"""Any series of GEO or ArrayExpress, as an expression table and a sample sheet."""

import pandas as pd

from crossmod.archives.archive_files import ArchiveFiles
from crossmod.archives.arrayexpress import read_experiment
from crossmod.archives.characteristics import Request, as_sheet, average_replicates
from crossmod.archives.geo_series import read_series
from crossmod.errors import naming


def archive_tables(request: Request, files: ArchiveFiles) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fetch what `request`, the long form of an accession in a study file, asks for."""
    with naming(request["accession"]):
        if request["accession"].startswith("GSE"):
            values, samples = read_series(request, files)
        else:
            values, samples = read_experiment(request, files)
        if "average_by" in request:
            values, samples = average_replicates(values, samples, request["average_by"])
    return values[samples["sample"]].reset_index(names="gene"), as_sheet(samples)
