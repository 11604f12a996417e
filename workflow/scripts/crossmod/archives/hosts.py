"""Good manners towards servers: one request at a time, and patience when they throttle."""

import fcntl
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import requests
from tenacity import RetryCallState, Retrying, retry_if_exception

from crossmod.errors import WAITING

# EBI and NCBI throttle with 403, and GitHub with 429.
THROTTLED, PASSING = {403, 429}, {408, 500, 502, 503, 504}
ATTEMPTS, THROTTLED_ATTEMPTS = 5, 12
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS, LONGEST_ASKED_SECONDS = 1.0, 120, 900
COUNTDOWN_SECONDS = 5


class Hosts:
    """Jobs take turns by lock files in `folder`, and leave `interval` seconds between requests."""

    def __init__(self, folder: str | Path, interval: float = 0) -> None:
        self.folder, self.interval = Path(folder), interval

    @contextmanager
    def turn(self, url: str) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / f".{quote(urlsplit(url).netloc, safe='')}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            time.sleep(self.interval)
            yield

    def patiently(self, request: Callable[[], str]) -> str:
        """Try again after failures that may pass: for 15 s, or for ten minutes if throttled."""
        return Retrying(
            retry=retry_if_exception(is_passing),
            stop=_is_spent,
            before_sleep=self._count_down,
            reraise=True,
        )(request)

    def _count_down(self, state: RetryCallState) -> None:
        error = _error_of(state)
        asked = "" if error.response is None else error.response.headers.get("Retry-After", "")
        usual = min(FIRST_WAIT_SECONDS * 2 ** (state.attempt_number - 1), LONGEST_WAIT_SECONDS)
        left = max(usual, min(int(asked), LONGEST_ASKED_SECONDS) if asked.isdigit() else 0)
        url = getattr(error.request, "url", "")
        with self.turn(url):  # so that the other jobs leave the host alone too
            while left > 0:
                print(
                    f"\n{WAITING}{left:.0f} s for {urlsplit(url).netloc}: {cause_of(error)[:90]}",
                    file=sys.stderr,
                    flush=True,
                )
                time.sleep(min(left, COUNTDOWN_SECONDS))
                left -= COUNTDOWN_SECONDS


def status_of(error: BaseException) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def is_passing(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError):
        return status_of(error) in THROTTLED | PASSING
    return isinstance(error, requests.RequestException)


def cause_of(error: BaseException) -> str:
    if (status := status_of(error)) in THROTTLED:
        return f"it answers {status}, as it limits requests" + " or the file is not public" * (
            status == 403
        )
    return str(error)


def _error_of(state: RetryCallState) -> requests.RequestException:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, requests.RequestException)
    return error


def _is_spent(state: RetryCallState) -> bool:
    return state.attempt_number >= (
        THROTTLED_ATTEMPTS if status_of(_error_of(state)) in THROTTLED else ATTEMPTS
    )
