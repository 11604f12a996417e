"""The studies of one invocation: the user's and those that come with the workflow."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from crossmod.errors import InputError
from crossmod.home import ROOT
from crossmod.study.files import Study, read_study
from crossmod.study.schema import load_schema, problems, settle, suggest

INCLUDED = ROOT / "config/studies"
GEO_DOWNLOADS = "https://www.ncbi.nlm.nih.gov/geo/download"


def read_config(config: Mapping[str, Any]) -> dict[str, Any]:
    schema = load_schema("config")
    settings: dict[str, Any] = settle(dict(config), schema, str)
    if found := list(problems(settings, schema)):
        raise InputError("config:\n" + "\n".join(f"- {problem}" for problem in found))
    # Someone who names another GEO does not expect requests to NCBI.
    archives = settings["archives"]
    if archives["geo"] == schema["properties"]["archives"]["properties"]["geo"]["default"]:
        archives.setdefault("geo_downloads", GEO_DOWNLOADS)
    return settings


def read_studies(
    asked: Sequence[str], folders: Sequence[Path], resources: str, *, with_included: bool = False
) -> tuple[dict[str, Study], list[str]]:
    """Give the studies by name, and the names of those asked for.

    An entry is an included study's name, or a path from the first of `folders` that has it.
    """
    included = {path.stem: path for path in sorted(INCLUDED.glob("*.yaml"))}
    chosen: dict[str, Path] = {}
    studies, found = {}, []
    for entry in asked:
        paths = [folder / Path(entry).expanduser() for folder in folders]
        path = next(filter(Path.is_file, paths), included.get(entry))
        if path is None:
            hint = "" if Path(entry).suffix else f" {suggest(entry, list(included))}"
            found.append(f"There is no study file {paths[0]}.{hint}")
        elif chosen.setdefault(path.stem, path).resolve() != path.resolve():
            found.append(f"{chosen[path.stem]} and {path} would share one results folder.")
    for name, path in ((included if with_included else {}) | chosen).items():
        try:
            studies[name] = read_study(path, resources)
        except InputError as error:
            found.append(str(error))
    if found:
        raise InputError("\n".join(found))
    return studies, list(chosen)
