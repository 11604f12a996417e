"""The public files that resources/sources.yaml pins."""

from functools import cache
from pathlib import PurePosixPath

import yaml

from crossmod.home import ROOT


@cache
def load_sources() -> dict[str, dict[str, str]]:
    return dict(yaml.load((ROOT / "resources/sources.yaml").read_bytes(), yaml.CSafeLoader))


def pinned_path(name: str, resources: str = "<resources>") -> str:
    """Give the path that a pinned file is fetched to."""
    return f"{resources}/downloads/{name}/{PurePosixPath(load_sources()[name]['url']).name}"
