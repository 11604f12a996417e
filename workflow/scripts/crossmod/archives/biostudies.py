"""The answers of the BioStudies API, which serves ArrayExpress."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from crossmod.errors import InputError
from crossmod.read.text import read_text


def read_study_files(path: str | Path) -> tuple[dict[str, int], list[str]]:
    """Give each file's size (0 if none is listed) by its path, and the separate file lists."""
    nodes = list(_nodes_in(_read_key(path, "section")))
    lists = [
        own["value"]
        for own in nodes
        if str(own.get("name")).casefold() == "file list" and own.get("value")
    ]
    # Whatever form a list was submitted in, it is served as JSON.
    return _sizes(nodes), [re.sub(r"\.(json|tsv|xlsx)$", "", name) + ".json" for name in lists]


def read_file_list(path: str | Path) -> dict[str, int]:
    return _sizes(_nodes_in(json.loads(read_text(path))))


def _sizes(nodes: Iterable[dict[str, Any]]) -> dict[str, int]:
    return {str(own["path"]): int(own.get("size") or 0) for own in nodes if "path" in own}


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


def _nodes_in(node: Any) -> Iterator[dict[str, Any]]:
    """Walk sections, whose files, attributes and subsections are lists that may hold lists."""
    if isinstance(node, list):
        for item in node:
            yield from _nodes_in(item)
    elif isinstance(node, dict):
        yield node
        yield from _nodes_in([node.get(key) for key in ("files", "attributes", "subsections")])
