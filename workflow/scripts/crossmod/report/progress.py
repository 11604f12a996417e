"""One progress bar in place of Snakemake's output, which goes to a log."""

import os
import re
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

from tqdm import tqdm

from crossmod.errors import REFUSAL, WAITING
from crossmod.report.terminal import closing_lines

END = "\0end of the run\n"
STEPS = re.compile(r"(\d+) of (\d+) steps|total +(\d+)$")
# Snakemake says one of these when it was asked to run jobs, and not to list, draw or unlock.
RAN = ("Job stats:", "Nothing to be done")
MOST_LINES_OF_FAILURE, MOST_WAITS_SHOWN = 25, 3


class Progress:
    """Catches all that this process and its jobs write to standard error, and says what matters."""

    def __init__(self, log: Path) -> None:
        self.log, self.succeeded = log.absolute(), False
        self._lines: list[str] = []
        self._bar: tqdm | None = None
        self._waits = 0

    def __enter__(self) -> Self:
        self._terminal = os.fdopen(os.dup(2), "w", buffering=1, errors="replace")
        reading, writing = os.pipe()
        os.dup2(writing, 2)
        os.close(writing)
        self._reader = threading.Thread(target=self._follow, args=[reading], daemon=True)
        self._reader.start()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, SystemExit) and isinstance(error.code, str):
            print(error.code, file=sys.stderr)
            error.code = 1
        # A job that outlives the run would keep the pipe open, so its end is marked.
        print(f"\n{END}", end="", file=sys.stderr, flush=True)
        self._reader.join()
        os.dup2(self._terminal.fileno(), 2)
        if self._bar is not None:
            self._bar.close()
        print(self._ending().strip("\n"), file=sys.stderr)

    def _follow(self, pipe: int) -> None:
        log = None
        with os.fdopen(pipe, encoding="utf-8", errors="replace") as lines:
            for line in iter(lines.readline, END):
                self._lines.append(line)
                if log:
                    log.write(line)
                elif line.startswith(RAN[0]):
                    with suppress(OSError):
                        self.log.parent.mkdir(parents=True, exist_ok=True)
                        log = self.log.open("w", buffering=1, encoding="utf-8")
                        log.writelines(self._lines)
                self._show(line)
        if log:
            log.close()

    def _show(self, line: str) -> None:
        if steps := STEPS.match(line):
            if self._bar is None:
                look = "{l_bar}{bar}| {n_fmt} of {total_fmt} steps, {elapsed}{postfix}"
                self._bar = tqdm(
                    file=self._terminal,
                    disable=None,
                    leave=False,
                    bar_format=look,
                    dynamic_ncols=True,
                    mininterval=0,
                )
            self._bar.total, self._bar.n = int(steps[2] or steps[3]), int(steps[1] or 0)
            self._bar.set_postfix_str("")
        elif line.startswith(WAITING) and self._bar is not None:
            self._bar.set_postfix_str(line.strip())
            self._waits += 1
            if self._bar.disable and self._waits <= MOST_WAITS_SHOWN:
                self._terminal.write(line)

    def _ending(self) -> str:
        text = "".join(self._lines)
        if not self.succeeded and (
            refusals := re.findall(rf"{REFUSAL}\n(.*?)\n\n", text, re.DOTALL)
        ):
            return "\n".join([REFUSAL, *dict.fromkeys(refusals)])
        if not any(line.startswith(RAN) for line in self._lines):
            return text
        if self.succeeded:
            is_done = any(line.startswith(RAN[1]) for line in self._lines)
            return "\n".join(
                [*closing_lines(), "", "The results were up to date." if is_done else "Finished."]
            )
        start = min(
            (at for word in ("Traceback", "Error in") if (at := text.find(word)) >= 0), default=None
        )
        shown = (
            self._lines[-MOST_LINES_OF_FAILURE:]
            if start is None
            else text[start:].splitlines(keepends=True)[:MOST_LINES_OF_FAILURE]
        )
        return f"{''.join(shown)}\nThe run did not finish. All of its output is in {self.log}"
