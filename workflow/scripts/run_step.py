"""One step of the reproduction."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from crossmod.job import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    step = resolve_name(f"crossmod.{snakemake.params.function}")
    step(
        list(snakemake.input),
        list(snakemake.output),
        **snakemake.wildcards,
        **snakemake.params.options,
    )
