"""The answers of the BioStudies API, which serves ArrayExpress."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crossmod.errors import InputError
from crossmod.read.text import read_text


def read_file_list(path: str | Path) -> dict[str, int]:
    """Give the size of each of a study's files by its path, or 0 where none is listed."""
    files = dict(_files_in(_read_key(path, "section")))
    if not any(map(is_sdrf, files)):
        raise InputError(f"{path}: expected an .sdrf.txt among the files, but got {[*files][:5]}")
    return files


def read_files_address(path: str | Path) -> str:
    """Give the address below which a study's files are, from its `info`."""
    link = str(_read_key(path, "httpLink"))
    if not link.startswith(("http://", "https://")):
        raise InputError(f"{path}: expected an http address as httpLink, but got {link!r}")
    return f"{link.rstrip('/')}/Files"


def is_sdrf(name: str) -> bool:
    return name.lower().endswith("sdrf.txt")


def _read_key(path: str | Path, key: str) -> object:
    text = read_text(path)
    try:
        return json.loads(text)[key]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}: expected JSON with {key!r}, but got {text[:120]!r}") from None


def _files_in(node: Any) -> Iterator[tuple[str, int]]:
    """Walk sections, whose `files` and `subsections` are lists that may hold lists."""
    if isinstance(node, list):
        for item in node:
            yield from _files_in(item)
    elif isinstance(node, dict) and "path" in node:
        yield str(node["path"]), int(node.get("size") or 0)
    elif isinstance(node, dict):
        yield from _files_in([node.get("files"), node.get("subsections")])
