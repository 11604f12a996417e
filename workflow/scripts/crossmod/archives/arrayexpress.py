"""An experiment of ArrayExpress: RMA of its CEL files, or its processed data."""

from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.archives.archive_files import ArchiveFiles, Content
from crossmod.archives.biostudies import (
    is_sdrf,
    read_file_list,
    read_files_address,
    read_study_files,
)
from crossmod.archives.cdf import package_name, read_cdf_package
from crossmod.archives.cel import read_cel
from crossmod.archives.characteristics import Request, choose_samples
from crossmod.archives.magetab import read_processed, read_sdrf, signal_of
from crossmod.archives.rma import rma
from crossmod.errors import InputError

LAYOUT_VERSION = "2.18.0"  # of Bioconductor's CDF packages


class Experiment:
    """The files that BioStudies lists for an accession."""

    def __init__(self, accession: str, files: ArchiveFiles) -> None:
        self.accession, self.files = accession, files
        studies = f"{files.biostudies}/studies"
        self.sizes, lists = files.read(studies, accession, read_study_files, under=accession)
        self.base = files.read(studies, f"{accession}/info", read_files_address, under=accession)
        for name in lists:
            self.sizes |= files.read(self.base, name, read_file_list, under=accession)
        if not any(map(is_sdrf, self.sizes)):
            raise InputError(f"expected an .sdrf.txt among the files, but got {[*self.sizes][:5]}")

    def read(self, name: str, reader: Callable[[Path], Content]) -> Content:
        """Read a file by the name that the SDRF gives it, which leaves out any folder."""
        paths = [path for path in self.sizes if name in (path, PurePosixPath(path).name)]
        if not paths:
            raise InputError(f"expected {name!r} among the files, but they are {[*self.sizes][:5]}")
        size = self.sizes[paths[0]]
        return self.files.read(self.base, paths[0], reader, under=self.accession, size=size)


def read_experiment(request: Request, files: ArchiveFiles) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the values, probes by arrays, and the description of the chosen arrays."""
    experiment = Experiment(request["accession"], files)
    sdrfs = [experiment.read(name, read_sdrf) for name in filter(is_sdrf, experiment.sizes)]
    samples = choose_samples(pd.concat(sdrfs, ignore_index=True), request)
    if "array_design" in samples and samples["array_design"].nunique() > 1:
        designs = sorted(samples["array_design"].dropna().unique())
        raise InputError(
            f"expected one array design, but found {designs}. "
            f"Choose with `keep: {{array_design: {designs[0]}}}`."
        )
    if request.get("processed"):
        samples = _with_files(samples, "processed_file", ".+", "processed data", "false")
        values = _processed(experiment, samples, request.get("quantity"))
    else:
        samples = _with_files(samples, "raw_file", r".+\.cel(\.gz)?", "CEL files", "true")
        values = _normalized(experiment, samples)
    return values, samples.drop(columns=["scan", "raw_file", "processed_file"], errors="ignore")


def _with_files(
    samples: pd.DataFrame, column: str, pattern: str, kind: str, otherwise: str
) -> pd.DataFrame:
    names = samples[column].fillna("") if column in samples else pd.Series("", samples.index)
    present = names.str.fullmatch(pattern, case=False)
    if not present.any():
        raise InputError(
            f"expected the SDRF to name {kind}, but it has {[*names.unique()[:3]]}. "
            f"Try `processed: {otherwise}`."
        )
    return samples[present]


def _normalized(experiment: Experiment, samples: pd.DataFrame) -> pd.DataFrame:
    names, files = list(samples["raw_file"]), experiment.files
    first = experiment.read(names[0], read_cel)
    package = f"{package_name(first.chip)}_{LAYOUT_VERSION}.tar.gz"
    layout = files.read(files.chip_layouts, package, read_cdf_package, under="chip_layouts")
    if layout.cells.max() >= first.intensities.size:
        raise InputError(f"{package} has more cells than {names[0]}, a {first.chip} array")

    def perfect_matches() -> Iterator[NDArray[np.floating]]:
        for name in names:
            cel = experiment.read(name, read_cel)
            if (cel.chip, cel.rows, cel.columns) != (first.chip, first.rows, first.columns):
                raise InputError(
                    f"expected {first.chip} arrays like {names[0]}, but {name} is a {cel.chip} of "
                    f"{cel.rows} x {cel.columns} cells. Choose one kind with `keep`."
                )
            yield cel.intensities[layout.cells]

    values = rma(perfect_matches(), layout.starts, count=len(names))
    return pd.DataFrame(values, pd.Index(layout.probe_sets), pd.Index(samples["sample"]))


def _processed(experiment: Experiment, samples: pd.DataFrame, quantity: str | None) -> pd.DataFrame:
    parts = []
    for name, own in samples.groupby("processed_file", sort=False):
        table = experiment.read(str(name), read_processed)
        # Columns are named as the arrays or as their scans; a file of one array names none.
        spellings = [
            *(own[key] for key in ("sample", "scan", "title") if key in own),
            pd.Series("", own.index),
        ]
        # A single header names the arrays, or else the quantities of one array.
        if table.columns.get_level_values(1).isin(pd.concat(spellings[:-1])).any():
            table = table.swaplevel(axis=1)
        values = signal_of(table, quantity)
        keys = next((k for k in spellings if k.is_unique and k.isin(values.columns).all()), None)
        if keys is None or values.columns.has_duplicates:
            raise InputError(
                f"expected one column in {name} for each of {[*own['sample'][:3]]}, "
                f"but it has {[*values.columns[:3]]}"
            )
        part = values.loc[~values.index.duplicated(), list(keys)]
        parts.append(part.set_axis(list(own["sample"]), axis=1))
    return pd.concat(parts, axis=1)
