from typing import TYPE_CHECKING

from crossmod.archives.archive_files import ArchiveFiles
from crossmod.archives.geo_series import platform_genes
from crossmod.job import logged
from crossmod.store import read_tsv, write_tsv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    files = ArchiveFiles(snakemake.params.files, **snakemake.config["archives"])
    gene_map = platform_genes(snakemake.params.request, read_tsv(snakemake.input.samples), files)
    write_tsv(gene_map, snakemake.output.gene_map)
    write_tsv(files.sources(), snakemake.output.sources)
