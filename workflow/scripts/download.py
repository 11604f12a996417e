import os
from pathlib import Path
from typing import TYPE_CHECKING

from crossmod.archives.download import download
from crossmod.archives.hosts import Hosts
from crossmod.job import logged

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    mirror = os.environ.get("CROSSMOD_MIRROR")
    params = snakemake.params
    download(params.url, Path(snakemake.output[0]), params.sha256, mirror, Hosts(params.locks))
