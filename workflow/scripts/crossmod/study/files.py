"""Read a study file and check it against its method's schema."""

import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import yaml

from crossmod.decoding import decode
from crossmod.errors import InputError
from crossmod.study.accessions import Archives, accession_problems, resolve_accessions
from crossmod.study.modes import ORTHOCLUST_DEFAULTS
from crossmod.study.schema import closest, load_schema, problems, settle, suggest
from crossmod.study.shorthands import ORGANISMS, beside, with_conditions_named
from crossmod.study.sources import pinned_path

METHODS = ["orthoclust", "c3d"]
MADE_BY_WORKFLOW = "<resources>/"


@dataclass(frozen=True)
class Study:
    name: str
    settings: dict[str, Any]
    files: list[str]  # every input, with URLs as the paths that they are fetched to
    urls: dict[str, str]  # by that path
    archives: Archives


class _TextLoader(yaml.BaseLoader):
    """Reads every value as text, so that a condition named `no` or `007` keeps its name."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value!r} is given twice")
            seen.add(str(key.value))
        mapping = super().construct_mapping(node, deep)
        return (mapping.pop("<<") if isinstance(mapping.get("<<"), dict) else {}) | mapping


def read_study(path: Path, resources: str = "resources") -> Study:
    """Give the settings with their defaults, or raise every problem of the file at once."""
    files: list[str] = []
    urls: dict[str, str] = {}
    found: list[str] = []

    def locate(typed: str) -> str:
        if re.match(r"https?://", typed):
            located = f"{resources}/{path_for_url(typed)}"
            urls[located] = typed
        elif typed.startswith(MADE_BY_WORKFLOW):
            located = f"{resources}/{typed.removeprefix(MADE_BY_WORKFLOW)}"
        else:
            located = os.path.normpath(beside(path.resolve().parent, typed))
            if not Path(located).is_file():
                organism = re.fullmatch(r"\w+", typed) and closest(typed, ORGANISMS)
                hint = f" Did you mean {organism!r}?" if organism else ""
                found.append(f"there is no file {located}.{hint}")
        files.append(located)
        return located

    try:
        typed = yaml.load(decode(path.read_bytes()), _TextLoader)
        schema = load_schema("study")["$defs"][_method_of(typed)]
        settings = settle(with_conditions_named(typed, path.resolve().parent), schema, locate)
    except (OSError, yaml.YAMLError, InputError) as error:
        raise InputError(f"{path}: {error}") from None
    if re.search(r"[{}<>\\]|^\.", path.stem):
        found.append("a study file's name may not start with a dot or hold any of { } < > \\")
    invalid = list(problems(settings, schema)) or list(accession_problems(settings))
    if not invalid:
        if settings["method"] == "orthoclust":
            settings = ORTHOCLUST_DEFAULTS[settings["mode"]] | settings
        archives = resolve_accessions(settings, resources)
        files += archives.files
        invalid = list(_conflicts(settings))
        if _uses_go(settings) and "ontology" not in settings:
            settings["ontology"] = locate(pinned_path("go_ontology"))
    if found := [*invalid, *found]:
        raise InputError(f"{path}:\n" + "\n".join(f"- {problem}" for problem in found))
    return Study(path.stem, settings, sorted(set(files)), urls, archives)


def _uses_go(settings: dict[str, Any]) -> bool:
    return any("go" in part for part in (settings, *settings.get("species", {}).values()))


def _conflicts(settings: dict[str, Any]) -> Iterator[str]:
    """Name the settings that rule each other out, or need an input that is not given."""
    if (
        settings["method"] == "c3d" and settings["mode"] == "refined"
    ):  # C3D refuses these too, but only after the downloads
        for key, value in {
            "coexpression": True,
            "correlation": "kendall",
            "standardize": False,
        }.items():
            if settings[key] == value:
                yield f"`{key}: {str(value).lower()}` needs `mode: paper`"
    paths = list(settings.get("conditions", {}).values())
    if repeated := sorted({path for path in paths if paths.count(path) > 1}):
        yield f"conditions: {repeated[0]} is given for two conditions"
    if settings.get("covariates") and "samples" not in settings:
        yield "`covariates` are columns of a sample sheet, so `samples` is needed"
    for name, own in settings.get("species", {}).items():
        if "baselines" in settings["analyses"] and "expression" not in own:
            yield f"the baselines need `expression` for every species, and {name} has none"


def path_for_url(url: str) -> str:
    """Name a download after its address, keeping the suffix that tells how to read it."""
    name = re.sub(r"[^\w.\-]", "_", unquote(urlsplit(url).path).rsplit("/", 1)[-1]).strip(".")
    return f"urls/{hashlib.sha256(url.encode()).hexdigest()[:12]}/{name or 'download'}"


def _method_of(typed: Any) -> str:
    given = {key.lower(): value for key, value in typed.items()} if isinstance(typed, dict) else {}
    if "method" not in given:
        close = [key for key in given if closest(key, ["method"])]
        hint = f" Did you mean 'method' by {close[0]!r}?" if close else ""
        raise InputError(f"needs a line `method: orthoclust` or `method: c3d`.{hint}")
    method = str(given["method"]).lower()
    if method not in METHODS:
        raise InputError(f"method: {given['method']!r} is not known. {suggest(method, METHODS)}")
    return method
