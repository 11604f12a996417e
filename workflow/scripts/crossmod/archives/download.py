"""Fetch a file, from a local mirror if it is there, and never leave part of it behind."""

import gzip
import os
import re
import shutil
import zlib
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from tqdm import tqdm

from crossmod import __version__
from crossmod.archives.hosts import Hosts, cause_of, is_passing, status_of
from crossmod.errors import InputError
from crossmod.fingerprint import checksum

TIMEOUT_SECONDS = 60


class NotFoundError(InputError):
    """The server answered that it has no such file."""


def download(
    addresses: str, path: Path, sha256: str | None, mirror: str | None, hosts: Hosts
) -> str:
    """Put the file at `path`, checked against `sha256` if one is known, and give its checksum.

    Spaces separate several `addresses` of one file, which are tried in their order.
    """
    urls = re.split(r"\s+(?=https?://)", addresses)
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    failures: dict[str, Exception] = {}

    def fetch_any() -> str:
        for url in sorted(urls, key=lambda url: not _mirrored(url, mirror)):
            if url in failures and not is_passing(failures[url]):
                continue
            try:
                if copy := _mirrored(url, mirror):
                    shutil.copyfile(copy, part)
                else:
                    with hosts.turn(url):
                        _fetch(url, part, path.name)
                return _checked(part, sha256, copy or url, is_packed=path.suffix == ".gz")
            except (requests.RequestException, InputError) as error:
                failures[url] = error
        raise max(failures.values(), key=is_passing)

    try:
        found = hosts.patiently(fetch_any)
        part.replace(path)
    except (requests.RequestException, InputError):
        is_absent = all(status_of(error) == HTTPStatus.NOT_FOUND for error in failures.values())
        raise (NotFoundError if is_absent else InputError)(
            "".join(
                f"Could not download {url}: {cause_of(error)}\n" for url, error in failures.items()
            )
            + f"Run again, or fetch it by hand and save it as {path.absolute()}\n"
            f"(or as {_in_mirror(urls[0])} in the folder that CROSSMOD_MIRROR names)."
        ) from None
    finally:
        part.unlink(missing_ok=True)
    return found


def _in_mirror(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc + unquote(parts.path) + (f"?{parts.query}" if parts.query else "")


def _mirrored(url: str, mirror: str | None) -> Path | None:
    return path if mirror and (path := Path(mirror, _in_mirror(url))).is_file() else None


def _checked(path: Path, sha256: str | None, origin: object, *, is_packed: bool) -> str:
    found = checksum(path)
    if sha256 and found != sha256:
        raise InputError(f"expected sha256 {sha256}, but {origin} has {found}")
    if not sha256 and is_packed:
        _check_gzip(path)
    return found


def _fetch(url: str, path: Path, label: str) -> None:
    # Without "identity" a server may have a .gz file unpacked on the way, changing its checksum.
    headers = {"User-Agent": f"crossmod/{__version__}", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0)) or None
        with (
            path.open("wb") as file,
            tqdm(desc=label, total=size, unit="B", unit_scale=True) as bar,
        ):
            for chunk in response.iter_content(2**18):
                bar.update(file.write(chunk))
    with path.open("rb") as file:
        start = file.read(200).strip()
    if not start or start.lower().startswith((b"<!doctype html", b"<html")):
        came = f"a web page that starts {start.decode(errors='replace')!r}" if start else "nothing"
        raise InputError(f"expected a data file, but the server sent {came}")


def _check_gzip(path: Path) -> None:
    try:
        with gzip.open(path) as file:
            while file.read(2**22):
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        came = f"{path.stat().st_size:,} bytes that do not unpack ({error})"
        raise InputError(f"expected a complete gzip file, but got {came}") from None
