"""Short ways to name inputs, spelt out as paths before a study file is checked."""

import os
import re
from pathlib import Path
from typing import Any

from crossmod.decoding import decode
from crossmod.errors import InputError, naming
from crossmod.study.sources import pinned_path

PINNED_GO = ["worm", "fly", "rat"]
# The release of the default ontology, so that their terms agree.
GO_RELEASE = "https://release.geneontology.org/2022-07-01/annotations"
RELEASED_GO = {
    "human": "goa_human",
    "mouse": "mgi",
    "zebrafish": "zfin",
    "yeast": "sgd",
    "fission_yeast": "pombase",
    "arabidopsis": "tair",
    "chicken": "goa_chicken",
    "cow": "goa_cow",
    "dog": "goa_dog",
    "pig": "goa_pig",
}
ORGANISMS = [*PINNED_GO, *RELEASED_GO]


def go_of_organism(typed: str) -> str | None:
    organism = typed.lower().replace(" ", "_")
    if organism in PINNED_GO:
        return pinned_path(f"{organism}_go")
    return f"{GO_RELEASE}/{RELEASED_GO[organism]}.gaf.gz" if organism in RELEASED_GO else None


def beside(folder: Path, typed: str) -> Path:
    """Place a path as typed, which may start with ~ or have Windows' backslashes."""
    return folder / os.path.expanduser(typed.replace("\\", "/"))  # noqa: PTH111 (Path's raises)


def with_conditions_named(typed: dict[str, Any], home: Path) -> dict[str, Any]:
    """Expand `conditions` that are a list of files, or a folder of the C3D authors' program."""
    given = typed.get("conditions")
    if isinstance(given, list) and all(isinstance(item, str) for item in given):
        named = {beside(home, item).name.partition(".")[0]: item for item in given}
        if len(named) < len(given):
            raise InputError("conditions: two files have one name. Give `name: file` pairs.")
        return typed | {"conditions": named}
    if not isinstance(given, str):
        return typed
    folder = beside(home, given)
    listing, gene_ids = folder / "datasets_list.txt", folder / "geneid.txt"
    if not (listing.is_file() and gene_ids.is_file()):
        raise InputError(
            "conditions: expected `name: file` pairs, or a folder with datasets_list.txt and "
            f"geneid.txt, which {folder} is not"
        )
    names = _lines(listing)
    files = {Path(name).stem: folder / name for name in names}
    if len(files) < len(names):
        raise InputError(f"{listing}: two of its files would give conditions of one name")
    expanded = {"conditions": {name: str(path) for name, path in files.items()}}
    genes = len(_lines(gene_ids))
    is_square = all(path.is_file() and _width(path) == genes for path in files.values())
    return {"coexpression": is_square, "gene_ids": str(gene_ids)} | typed | expanded


def _lines(path: Path) -> list[str]:
    with naming(path):
        return [line.strip() for line in decode(path.read_bytes()).splitlines() if line.strip()]


def _width(path: Path) -> int:
    """Count the numbers in the first row of a matrix, without reading all of it."""
    with path.open("rb") as file:
        first_row = re.split(rb"[\r\n]", file.read(2**20), maxsplit=1)[0]
    return len(re.findall(rb"\w[^\s,]*", first_row))  # NaN counts, and a BOM does not
