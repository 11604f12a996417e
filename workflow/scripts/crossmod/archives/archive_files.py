"""Files from the archives: fetched once, at a polite rate, and kept only if they can be read."""

import fcntl
import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, urlsplit

import pandas as pd

from crossmod.archives.download import download
from crossmod.archives.provenance import describe_files
from crossmod.errors import InputError

Content = TypeVar("Content")


class ArchiveFiles:
    """A folder of downloads that jobs share. The keywords are those of `archives` in the config."""

    def __init__(
        self,
        folder: str | Path,
        *,
        geo: str,
        biostudies: str,
        chip_layouts: str,
        requests_per_second: float,
    ) -> None:
        self.folder = Path(folder)
        self.geo = geo.rstrip("/")
        self.biostudies = biostudies.rstrip("/")
        self.chip_layouts = chip_layouts.rstrip("/")
        self._interval = 1 / requests_per_second
        self._urls: dict[str, str] = {}

    def read(
        self,
        base: str,
        name: str,
        reader: Callable[[Path], Content],
        *,
        under: str,
        size: int = 0,
    ) -> Content:
        """Read `base`/`name`, which the archive may list with a `size` in bytes.

        A file that the reader refuses is set aside, so that the next run fetches it again.
        """
        url = f"{base}/{quote(name)}"
        # Names come from servers. Quoting the slashes and a leading dot keeps them in the folder.
        path = self.folder / under / re.sub(r"^\.|^$", "%2E", quote(name, safe=""))
        if not path.exists():
            mirror = os.environ.get("CROSSMOD_MIRROR")
            download(url, path, None, mirror, before_request=lambda: self._wait_for_turn(url))
        try:
            if (came := path.stat().st_size) < size:
                raise InputError(f"expected the {size:,} bytes that are listed, but got {came:,}")
            content = reader(path)
        except (InputError, ValueError) as error:
            kept = path.replace(path.with_name(f"{path.name}.rejected"))
            raise InputError(
                f"Could not read {url}: {error}\n"
                f"Run again to fetch it anew. What came is kept as {kept}."
            ) from None
        self._urls[str(path)] = url
        return content

    def sources(self) -> pd.DataFrame:
        """Describe the files that were read."""
        return describe_files(self._urls)

    def _wait_for_turn(self, url: str) -> None:
        """Hold the host's lock for one interval, which spaces the requests of all jobs."""
        with (self.folder / f".{quote(urlsplit(url).netloc, safe='')}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            time.sleep(self._interval)
