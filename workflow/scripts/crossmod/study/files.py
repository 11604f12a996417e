"""Read a study file and check it against its method's schema."""

import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import yaml

from crossmod.decoding import decode
from crossmod.defaults import SUMMARY_COLUMNS, Options, settings_of, with_dependent_defaults
from crossmod.errors import InputError
from crossmod.study.accessions import Archives, accession_problems, resolve_accessions
from crossmod.study.schema import closest, is_url, load_schema, problems, settle, suggest
from crossmod.study.shorthands import ORGANISMS, beside, with_conditions_named
from crossmod.study.sources import pinned_path

METHODS = ["orthoclust", "c3d"]
MADE_BY_WORKFLOW = "<resources>/"
NEED_PAPER_MODE = {"coexpression": True, "correlation": "kendall", "standardize": False}
NEED_ANNEALING = {"kappa_scan", "ortholog_weights", "robustness", "signs", "optimizers"}


@dataclass(frozen=True)
class Study:
    name: str
    settings: Options
    files: list[str]  # every input, with URLs as the paths that they are fetched to
    urls: dict[str, str]  # by that path
    archives: Archives

    @property
    def data_files(self) -> list[str]:
        """The inputs that the modules depend on."""
        named = set(_texts_in(self.settings.of_data()))
        return [path for path in self.files if path in named]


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
        if is_url(typed):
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
        settings = with_dependent_defaults(settings)
        archives = resolve_accessions(settings, resources)
        files += archives.files
        invalid = list(_conflicts(settings))
        if settings.has("go") and "ontology" not in settings:
            settings["ontology"] = locate(pinned_path("go_ontology"))
    if found := [*invalid, *found]:
        raise InputError(f"{path}:\n" + "\n".join(f"- {problem}" for problem in found))
    return Study(path.stem, settings, sorted(set(files)), urls, archives)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)
    else:
        yield str(value)


def _conflicts(settings: Options) -> Iterator[str]:
    """Name the settings that rule each other out, or need an input that is not given."""
    # C3D refuses these too, but only after the downloads.
    for key, value in NEED_PAPER_MODE.items():
        if settings["mode"] == "refined" and settings.get(key) == value:
            yield f"`{key}: {str(value).lower()}` needs `mode: paper`"
    paths = list(settings.get("conditions", {}).values())
    if repeated := sorted({path for path in paths if paths.count(path) > 1}):
        yield f"conditions: {repeated[0]} is given for two conditions"
    for genome in settings.get("species", [""]):
        own = settings_of(settings, genome)
        has_sheet = "samples" in own or any(
            path.lower().endswith(".h5ad") for path in [own.get("expression", ""), *paths]
        )
        for key in ("covariates", "sample", "condition", "subject"):
            if settings.get("species", {"": settings})[genome].get(key) and not has_sheet:
                yield f"`{key}` refers to a sample sheet, so `samples` is needed"
    for name in settings.get("species", {}):
        if name in SUMMARY_COLUMNS:
            yield f"species: {name!r} is a column of the module summary. Choose another name."
    if "modules" in settings and (clashes := set(settings["analyses"]) & NEED_ANNEALING):
        yield f"analyses: {min(clashes)} is about the search, which `modules` skips"


def path_for_url(url: str) -> str:
    """Name a download after its address, keeping the suffix that tells how to read it."""
    parts = urlsplit(url.split()[0])
    # A link such as download/?file=counts.tsv.gz has the name in its query.
    names = [
        value for _, value in parse_qsl(parts.query) if re.search(r"\.[A-Za-z]\w{1,4}$", value)
    ]
    name = re.sub(r"[^\w.\-]", "_", unquote([parts.path, *names][-1]).rsplit("/", 1)[-1]).strip(".")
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
