"""Fingerprints of code and of data, since Snakemake follows neither imports nor contents."""

import hashlib
import re
from functools import cache
from pathlib import Path

from crossmod.home import PACKAGE

IMPORT = re.compile(r"(?:from|import) crossmod\.(\w+)(?:\.(\w+))?")
# Each of their files is its own unit, so that editing one analysis or figure reruns no other.
LOOSE_FOLDERS = {"analyses", "report", "papers", "sets"}
MOST_HASHED = 50_000_000


@cache
def fingerprint(*paths: Path) -> str:
    """Hash `paths` and every folder of the package that they import from, directly or not."""
    seen: set[Path] = set()
    waiting = list(paths)
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            waiting += _imported_by(path)
    return hashlib.sha256("".join(map(_code_checksum, sorted(seen))).encode()).hexdigest()[:16]


@cache
def _code_checksum(path: Path) -> str:
    return checksum(path)


def checksum(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp(path: str) -> str:
    """Tell a file from another of its name. A large one goes by size and date, to start quickly."""
    status = Path(path).stat()
    return (
        checksum(path) if status.st_size < MOST_HASHED else f"{status.st_size} {status.st_mtime_ns}"
    )


def module_path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _imported_by(path: Path) -> list[Path]:
    files: list[Path] = []
    for folder, name in set(IMPORT.findall(path.read_text(encoding="utf-8"))):
        unit = PACKAGE / folder / name if folder in LOOSE_FOLDERS else PACKAGE / folder
        files += unit.rglob("*.py") if unit.is_dir() else [unit.with_suffix(".py")]
    return [file for file in files if file.is_file()]
