"""The few lines that end a run: what was found, what to check, and where the report is."""

import json
import os
from pathlib import Path

MOST_LINES, LEAST_LINES_EACH, MOST_LEADING = 32, 4, 3
_FOLDERS: dict[Path, None] = {}


def show_at_end(folder: Path) -> None:
    """Note a study's results folder, as the workflow plans its report."""
    _FOLDERS[folder.absolute()] = None


def closing_lines() -> list[str]:
    folders = [folder for folder in _FOLDERS if (folder / "work/summary.json").exists()]
    lines = []
    for folder in folders:
        summary = json.loads((folder / "work/summary.json").read_bytes())
        report, room = (
            min(os.path.relpath(page := folder / "report.html"), str(page), key=len),
            MOST_LINES // len(folders) - 3,
        )
        if room < LEAST_LINES_EACH:
            lines.append(f"{summary['study']}: {summary['findings'][1]} See {report}")
            continue
        checks = [f"Check: {own}" for own in summary["warnings"]]
        if len(checks) > (most := room - 2 if room < 12 else room // 2):
            checks[most - 1 :] = [f"Check: the report lists {len(checks) - most + 1} more."]
        found = [*summary["findings"], *summary["leading"][:MOST_LEADING]][: room - len(checks)]
        lines += [
            "",
            summary["study"],
            *(f"  {line}" for line in (*found, *checks, f"Report: {report}")),
        ]
    # A user's names may hold anything, and a terminal would obey control characters.
    return [
        "".join(own if own.isprintable() else " " for own in line)
        for line in lines[: MOST_LINES + 2]
    ]
