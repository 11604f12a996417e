"""Files from the archives: fetched once, at a polite rate, and kept only if they can be read."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import pandas as pd

from crossmod.archives.download import download
from crossmod.archives.hosts import Hosts
from crossmod.archives.provenance import describe_files
from crossmod.errors import InputError

Content = TypeVar("Content")
BLOCK = 4096


class ArchiveFiles:
    """A folder of downloads that jobs share. The keywords are those of `archives` in the config."""

    def __init__(
        self,
        folder: str | Path,
        *,
        geo: str,
        geo_downloads: str = "",
        biostudies: str,
        chip_layouts: str,
        requests_per_second: float,
    ) -> None:
        self.folder = Path(folder)
        self.geo = geo.rstrip("/")
        self.geo_downloads = geo_downloads.rstrip("/")
        self.biostudies = biostudies.rstrip("/")
        self.chip_layouts = chip_layouts.rstrip("/")
        self._hosts = Hosts(self.folder, 1 / requests_per_second)
        self._urls: dict[str, str] = {}

    def read(
        self,
        base: str,
        name: str,
        reader: Callable[[Path], Content],
        *,
        under: str,
        size: int = 0,
        also: str = "",
    ) -> Content:
        """Read `base`/`name`, or else `also`. The archive may list its `size` in bytes.

        A file that the reader refuses is set aside, so that the next run fetches it again.
        """
        url = f"{base}/{quote(name)}"
        # Names come from servers. Quoting the slashes and a leading dot keeps them in the folder.
        path = self.folder / under / re.sub(r"^\.|^$", "%2E", quote(name, safe=""))
        if not path.exists():
            addresses, mirror = f"{url} {also}".strip(), os.environ.get("CROSSMOD_MIRROR")
            download(addresses, path, None, mirror, self._hosts)
            if path.stat().st_size < size:
                download(addresses, path, None, mirror, self._hosts)
        try:
            if (came := path.stat().st_size) < size and _looks_cut(path):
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


def _looks_cut(path: Path) -> bool:
    """Listed sizes can be stale. A file that was cut ends with a block, or within a line."""
    content = path.read_bytes()
    is_text = b"\0" not in content[:BLOCK] and path.suffix.lower() not in (".gz", ".zip")
    return len(content) % BLOCK == 0 or (is_text and not content.endswith((b"\n", b"\r")))
