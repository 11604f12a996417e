from typing import TYPE_CHECKING

from crossmod.archives.archive import archive_tables
from crossmod.archives.archive_files import ArchiveFiles
from crossmod.job import logged
from crossmod.store import write_tsv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files = ArchiveFiles(snakemake.params.files, **snakemake.config["archives"])
    expression, samples = archive_tables(snakemake.params.request, files)
    write_tsv(expression, snakemake.output.expression)
    write_tsv(samples, snakemake.output.samples)
    write_tsv(files.sources(), snakemake.output.sources)
