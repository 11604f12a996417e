"""One offline HTML file of sections, tables and figures. The scripts in web/ show them."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from crossmod import __version__

WEB = Path(__file__).with_name("web")
SCRIPTS = ["elements.js", "tables.js", "charts.js", "views.js"]
# Nothing on the page can reach the network.
POLICY = (
    "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)

Block = dict[str, Any]


@dataclass
class Report:
    """A section is a list of blocks: a `heading`, `text`, `list`, `table` or `figure` each."""

    title: str
    sections: dict[str, list[Block]] = field(default_factory=dict)
    study: dict[str, Any] | None = None  # what the views of modules and genes need
    summary: dict[str, Any] = field(default_factory=dict)  # for the terminal
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    contents: dict[str, bytes] = field(default_factory=dict)

    def table(
        self,
        name: str,
        tsv: bytes,
        title: str = "",
        caption: str = "",
        columns: Mapping[str, str] | None = None,
    ) -> Block:
        """Store a table with the meanings of its columns, and give the block that shows it."""
        self.tables[name] = {"title": title, "caption": caption, "columns": columns or {}}
        self.contents[f"table {name}"] = gzip.compress(tsv, 4, mtime=0)
        return {"table": name}

    def figure(self, name: str, path: Path, title: str, caption: str) -> Block:
        self.contents[f"figure {name}"] = path.read_bytes()
        return {"figure": name, "title": title, "caption": caption}


def write_page(report: Report, path: Path) -> None:
    described = {
        "title": report.title,
        "sections": list(report.sections.items()),
        "study": report.study,
        "tables": report.tables,
        "version": __version__,
    }
    # No text of a user's can end the script that holds it.
    data = json.dumps(described).replace("<", r"\u003c")
    stored = "\n".join(
        f'<script type="text/plain" data-name="{escape(name)}">'
        f"{b64encode(content).decode()}</script>"
        for name, content in report.contents.items()
    )
    scripts = "\n".join((WEB / name).read_text(encoding="utf-8") for name in SCRIPTS)
    page = (WEB / "page.html").read_text(encoding="utf-8")
    style = (WEB / "page.css").read_text(encoding="utf-8")
    path.write_text(
        page.format(
            title=escape(report.title),
            policy=POLICY,
            style=style,
            data=data,
            stored=stored,
            scripts=scripts,
        ),
        encoding="utf-8",
    )
