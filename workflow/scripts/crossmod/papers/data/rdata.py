"""R's .rda files."""

import warnings
from pathlib import Path
from typing import Any

import rdata


def read_objects(path: str | Path) -> dict[str, Any]:
    # rdata warns of every class that it has no constructor for, and returns its slots.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return rdata.read_rda(Path(path))


def read_rda(path: str | Path) -> Any:
    """Give the one object in the file."""
    (stored,) = read_objects(path).values()
    return stored
