"""The one error that is meant for the user's eyes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

REFUSAL = "crossmod cannot go on:"
WAITING = "Waiting "  # starts a line that a job wants the user to see at once


class InputError(ValueError):
    """A problem with a user's data or settings. The message names the cause and the remedy."""


def examples(ids: Iterable[object], limit: int = 5) -> str:
    """List the first few of `ids` for a message."""
    listed = [str(name) for name in islice(ids, limit + 1)]
    return ", ".join(listed[:limit]) + (", ..." if len(listed) > limit else "")


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Start the message of an error within with the file or accession that it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def require_mode(mode: str) -> None:
    if mode not in ("refined", "paper"):
        raise InputError(f"`mode` must be refined or paper, not {mode!r}.")
