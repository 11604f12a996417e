"""A series of GEO: its matrix or a supplementary table, and its platform's annotation."""

from contextlib import suppress
from urllib.parse import urlencode

import pandas as pd

from crossmod.archives.archive_files import ArchiveFiles
from crossmod.archives.characteristics import Request, choose_samples
from crossmod.archives.download import NotFoundError
from crossmod.archives.geo import Series, folder_of, read_platform, read_series_matrix
from crossmod.errors import InputError
from crossmod.expression.sheet import name_key
from crossmod.read.matrix import read_expression

ASSEMBLIES = {"9606": "GRCh38.p13", "10090": "GRCm39"}  # by taxon


def read_series(request: Request, files: ArchiveFiles) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the values, genes by samples, and the description of the chosen samples."""
    accession = request["accession"]
    base = f"{files.geo}/{folder_of(accession)}"
    if "file" not in request:
        series = _read_matrix(request, base, files)
        values = _counts_of_ncbi(accession, series, files) if series.values.empty else series.values
        # NCBI leaves out the samples that fail its checks.
        return values, choose_samples(
            series.samples[series.samples["sample"].isin(values.columns)], request
        )

    values = files.read(f"{base}/suppl", request["file"], read_expression, under=accession).values
    if values.columns.has_duplicates:
        repeated = values.columns[values.columns.duplicated()][0]
        raise InputError(f"{request['file']} has two columns named {repeated!r}")
    if "titles" in request:
        described = pd.DataFrame({"sample": values.columns, "title": values.columns})
    else:
        described = _describe_columns(values.columns, _read_matrix(request, base, files).samples)
    return values, choose_samples(described, request)


def _counts_of_ncbi(accession: str, series: Series, files: ArchiveFiles) -> pd.DataFrame:
    """NCBI counts the reads of many human series itself, and has announced the same for mice."""
    if assembly := ASSEMBLIES.get(series.taxon):
        name = f"{accession}_raw_counts_{assembly}_NCBI.tsv.gz"
        query = urlencode(
            {"type": "rnaseq_counts", "acc": accession, "format": "file", "file": name}
        )
        also = files.geo_downloads and f"{files.geo_downloads}/?{query}"
        with suppress(NotFoundError):
            return files.read(
                f"{files.geo}/rnaseq_counts/{folder_of(accession).split('/')[1]}",
                name,
                read_expression,
                under=accession,
                also=also,
            ).values
    listed = (
        f"Set `file` to a table among its supplementary files: {', '.join(series.files)}"
        if series.files
        else "It lists no supplementary file either."
    )
    raise InputError(
        "the series matrix has no values, as is usual for sequencing, and NCBI has no counts for "
        f"it. {listed}"
    )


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


def _read_matrix(request: Request, base: str, files: ArchiveFiles) -> Series:
    """Only a series with several platforms has the platform in the names of its matrices."""
    accession = request["accession"]

    def read(stem: str) -> Series:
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
    # A field's lines were joined, and each may start with a label.
    lines = [described[field].fillna("").str.split("; ").explode() for field in described.columns]
    fields = [
        *(described[field].fillna("") for field in described.columns),
        *lines,
        *(own.str.split(": ").str[-1] for own in lines),
    ]
    fields = [own[~own.duplicated(keep=False)] for own in (field.map(name_key) for field in fields)]
    best = max(fields, key=lambda own: own.isin(keys).sum())
    found = keys.isin(best)
    if not found.any():
        raise InputError(
            f"expected columns named as samples such as {described['sample'][0]} are, or as their "
            f"titles, but found {[*columns[:4]]}. Set `titles` to read conditions from these names."
        )
    rows = (
        described.loc[best.index].set_axis(pd.Index(best)).loc[keys[found]].reset_index(drop=True)
    )
    return rows.assign(geo_accession=rows["sample"], sample=columns[found])
