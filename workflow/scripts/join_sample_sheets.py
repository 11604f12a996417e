from typing import TYPE_CHECKING

from crossmod.archives.characteristics import join_sheets
from crossmod.job import logged
from crossmod.store import read_tsv, write_tsv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    sheets = dict(zip(snakemake.params.conditions, map(read_tsv, snakemake.input), strict=True))
    write_tsv(join_sheets(sheets), snakemake.output[0])
