from typing import TYPE_CHECKING

import pandas as pd

from crossmod.analyses.runner import read_inputs
from crossmod.archives.provenance import describe_files
from crossmod.defaults import Options
from crossmod.job import logged
from crossmod.store import load, read_tsv, save, write_tsv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    dataset, params, outputs = load(snakemake.input.dataset), snakemake.params, snakemake.output
    with dataset.findings as findings:
        annotation = read_inputs(params.readers, Options(params.study), dataset, findings)
    save(annotation, outputs.annotation)
    write_tsv(findings.summary(), outputs.input_summary)
    write_tsv(findings.details(), outputs.input_details)
    write_tsv(dataset.samples, outputs.samples)
    files = [describe_files(params.addresses), *map(read_tsv, snakemake.input.sources)]
    write_tsv(pd.concat(files).drop_duplicates("file"), outputs.provenance)
