"""Fetch a file, from a local mirror if it is there, and never leave part of it behind."""

import gzip
import os
import shutil
import time
import zlib
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from tqdm import tqdm

from crossmod import __version__
from crossmod.errors import InputError
from crossmod.fingerprint import checksum

ATTEMPTS = 5
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 120
TIMEOUT_SECONDS = 60
WORTH_RETRYING = {408, 429, 500, 502, 503, 504}


class NotFoundError(InputError):
    """The server answered that it has no such file."""


def download(
    url: str,
    path: Path,
    sha256: str | None,
    mirror: str | None,
    *,
    before_request: Callable[[], None] = lambda: None,
) -> str:
    """Put the file at `path`, checked against `sha256` if one is known, and give its checksum."""
    parts = urlsplit(url)
    in_mirror = parts.netloc + unquote(parts.path) + (f"?{parts.query}" if parts.query else "")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        origin = url
        if mirror and Path(mirror, in_mirror).is_file():
            origin = str(Path(mirror, in_mirror))
            shutil.copyfile(origin, partial)
        else:
            Retrying(
                retry=retry_if_exception(_is_passing),
                stop=stop_after_attempt(ATTEMPTS),
                wait=wait_exponential(FIRST_WAIT_SECONDS),
                before=lambda _: before_request(),
                reraise=True,
            )(_fetch, url, partial, path.name)
        found = checksum(partial)
        if sha256 and found != sha256:
            raise InputError(f"expected sha256 {sha256}, but {origin} has {found}")
        if not sha256 and path.suffix == ".gz":
            _check_gzip(partial)
        partial.replace(path)
    except (requests.RequestException, InputError) as error:
        absent = isinstance(error, requests.HTTPError) and _status(error) == HTTPStatus.NOT_FOUND
        raise (NotFoundError if absent else InputError)(
            f"Could not download {url}: {error}\n"
            f"Run again, or fetch it by hand and save it as {path.absolute()}\n"
            f"(or as {in_mirror} in the folder that CROSSMOD_MIRROR names)."
        ) from None
    finally:
        partial.unlink(missing_ok=True)
    return found


def _fetch(url: str, path: Path, label: str) -> None:
    # Without "identity" a server may have a .gz file unpacked on the way, changing its checksum.
    headers = {"User-Agent": f"crossmod/{__version__}", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        if (pause := response.headers.get("Retry-After", "")).isdigit():
            time.sleep(min(int(pause), LONGEST_WAIT_SECONDS))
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


def _status(error: requests.HTTPError) -> int | None:
    return None if error.response is None else error.response.status_code


def _is_passing(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError):
        return _status(error) in WORTH_RETRYING
    return isinstance(error, requests.RequestException)
