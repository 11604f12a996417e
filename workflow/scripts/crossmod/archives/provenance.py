"""Which bytes a study was run on, and where they came from."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd

from crossmod.fingerprint import checksum


def describe_files(urls: Mapping[str, str | None]) -> pd.DataFrame:
    """Give a row per path. `date` is the day, in UTC, on which a download was written."""
    rows = []
    for path, url in urls.items():
        status = Path(path).stat()
        date = datetime.fromtimestamp(status.st_mtime, UTC).date().isoformat() if url else None
        rows.append((path, status.st_size, checksum(path), url, date))
    return pd.DataFrame(rows, columns=["file", "bytes", "sha256", "url", "date"])
