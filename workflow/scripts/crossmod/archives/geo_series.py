"""A series of GEO: its matrix or a supplementary table, and its platform's annotation."""

import pandas as pd

from crossmod.archives.archive_files import ArchiveFiles
from crossmod.archives.characteristics import Request, choose_samples
from crossmod.archives.download import NotFoundError
from crossmod.archives.geo import folder_of, read_platform, read_series_matrix
from crossmod.errors import InputError
from crossmod.expression.sheet import name_key
from crossmod.read.matrix import read_expression


def read_series(request: Request, files: ArchiveFiles) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the values, genes by samples, and the description of the chosen samples."""
    accession = request["accession"]
    base = f"{files.geo}/{folder_of(accession)}"
    if "file" not in request:
        values, described = _read_matrix(request, base, files)
        if values.empty:
            raise InputError(
                "the series matrix has no values, as is usual for sequencing. "
                f"Set `file` to one of the tables in {base}/suppl/"
            )
        return values, choose_samples(described, request)
    values, _ = files.read(f"{base}/suppl", request["file"], read_expression, under=accession)
    if values.columns.has_duplicates:
        repeated = values.columns[values.columns.duplicated()][0]
        raise InputError(f"{request['file']} has two columns named {repeated!r}")
    if "titles" in request:
        described = pd.DataFrame({"sample": values.columns, "title": values.columns})
    else:
        described = _describe_columns(values.columns, _read_matrix(request, base, files)[1])
    return values, choose_samples(described, request)


def platform_genes(request: Request, samples: pd.DataFrame, files: ArchiveFiles) -> pd.DataFrame:
    """Give the gene map of the platform that is named, or else of the samples' own."""
    platform = request.get("platform") or samples["platform_id"].iloc[0]
    if not (platform.startswith("GPL") and platform[3:].isdigit()):
        raise InputError(f"expected a platform such as GPL96, but the samples have {platform!r}")
    base = f"{files.geo}/{folder_of(platform)}/annot"
    try:
        return files.read(base, f"{platform}.annot.gz", read_platform, under=platform)
    except NotFoundError as error:
        raise InputError(
            f"{error}\nGEO annotates only some platforms. For the others, give a `gene_map`."
        ) from None


def _read_matrix(
    request: Request, base: str, files: ArchiveFiles
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Only a series with several platforms has the platform in the names of its matrices."""
    accession = request["accession"]

    def read(stem: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        name = f"{stem}_series_matrix.txt.gz"
        return files.read(f"{base}/matrix", name, read_series_matrix, under=accession)

    try:
        return read(accession)
    except NotFoundError as error:
        if "platform" in request:
            return read(f"{accession}-{request['platform']}")
        hint = "If the series has several platforms, set `platform` to one."
        raise InputError(f"{error}\n{hint}") from None


def _describe_columns(columns: pd.Index, described: pd.DataFrame) -> pd.DataFrame:
    """Find a table's columns among the samples, by whichever field names most of them."""
    keys = columns.map(name_key)
    fields = [described[field].fillna("").map(name_key) for field in described.columns]
    best = max((field for field in fields if field.is_unique), key=lambda own: own.isin(keys).sum())
    found = keys.isin(best)
    if not found.any():
        raise InputError(
            f"expected columns named as samples such as {described['sample'][0]} are, or as their "
            f"titles, but found {[*columns[:4]]}. Set `titles` to read conditions from these names."
        )
    rows = described.set_axis(pd.Index(best)).loc[keys[found]].reset_index(drop=True)
    return rows.assign(geo_accession=rows["sample"], sample=columns[found])
