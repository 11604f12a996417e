from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from crossmod.job import logged
from crossmod.store import write_tsv

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    made = resolve_name(f"crossmod.{snakemake.params.function}")(**snakemake.input)
    for path in map(Path, snakemake.output):
        if path.suffix == ".tsv":
            write_tsv(made[path.stem], path)
        else:
            path.write_text(made[path.stem], encoding="utf-8")
