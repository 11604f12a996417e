"""Replace accessions by the paths of plain tables, so that no method knows of archives."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Settings = dict[str, Any]
NEED_GENE_IDS = {
    "go",
    "gene_sets",
    "interactions",
    "replication",
    "score",
    "highlight",
    "regulators",
}
ROLES = ("condition", "subject")
ONLY_FOR = {"file": "GSE", "processed": "E-", "quantity": "E-"}


@dataclass
class Archives:
    requests: dict[str, Settings] = field(default_factory=dict)  # by the folder of their tables
    sheets: dict[str, dict[str, str]] = field(default_factory=dict)  # the sheet of each condition
    files: list[str] = field(default_factory=list)


def accession_problems(settings: Settings) -> Iterator[str]:
    for request in (place[key] for place, key in _places(settings)):
        name = request["accession"]
        for key, prefix in ONLY_FOR.items():
            if key in request and not name.startswith(prefix):
                yield f"{name}: `{key}` is for accessions that start with {prefix}"
        try:
            if "titles" in request and not re.compile(request["titles"]).groupindex:
                yield f"{name}: `titles` needs a named group, such as (?P<condition>.+)"
        except re.error as error:
            yield f"{name}: `titles` is not a regular expression: {error}"


def resolve_accessions(settings: Settings, resources: str) -> Archives:
    """Edit `settings`, adding the archive's sample sheet and gene map where the study has none."""
    archives = Archives()
    joinable = _all_archived(settings) and "samples" not in settings
    roles = _take_roles(settings) if joinable or _is_archived(settings) else {}
    sheets = {}

    def use(place: Settings, key: str, path: str) -> None:
        if key not in place:
            place[key] = f"{resources}/archives/{path}.tsv"
            archives.files.append(place[key])

    for place, key in list(_places(settings)):
        is_condition = place is settings.get("conditions")
        is_main = is_condition or place is settings
        is_species = any(place is own for own in settings.get("species", {}).values())
        given = (
            roles if is_main else _take_roles(place) if is_species and _is_archived(place) else {}
        )
        request = given | place[key]
        folder = f"{request['accession']}_{_digest(request)}"
        archives.requests[folder] = request
        place[key] = f"{resources}/archives/{folder}/expression.tsv"
        archives.files.append(place[key])
        if is_condition:
            sheets[key] = f"{resources}/archives/{folder}/samples.tsv"
        elif is_main or given or place.keys() & {"condition", "covariates"}:
            use(place, "samples", f"{folder}/samples")
        if settings["method"] == "c3d" and _has_gene_map(request, settings):
            # Only genes that all conditions share are kept, so any one platform covers them.
            use(settings if is_main else place, "gene_map", f"{folder}/gene_map")
    if joinable:
        archives.sheets[_digest(sheets)] = sheets
        use(settings, "samples", f"sheets/{_digest(sheets)}")
    return archives


def _places(settings: Settings) -> Iterator[tuple[Settings, str]]:
    """Give the mapping and the key of each accession."""
    owners = list(settings.get("species", {}).values())
    for part in (settings, *settings.get("species", {}).values()):
        owners += [*part.get("replication", {}).values(), *part.get("score", {}).values()]
    conditions = settings.get("conditions", {})
    places = [(owner, "expression") for owner in (settings, *owners)]
    places += [(conditions, name) for name in conditions]
    return ((place, key) for place, key in places if isinstance(place.get(key), dict))


def _is_archived(place: Settings) -> bool:
    """Without a sheet of the user's, `condition` and `subject` name characteristics."""
    return isinstance(place.get("expression"), dict) and "samples" not in place


def _take_roles(place: Settings) -> Settings:
    return {role: place.pop(role) for role in ROLES if role in place}


def _all_archived(settings: Settings) -> bool:
    conditions = settings.get("conditions", {}).values()
    return bool(conditions) and all(isinstance(own, dict) for own in conditions)


def _has_gene_map(request: Settings, settings: Settings) -> bool:
    """Many platforms have no annotation at GEO, so it is fetched only if named or needed."""
    is_matrix = request["accession"].startswith("GSE") and "file" not in request
    return "platform" in request or (is_matrix and bool(NEED_GENE_IDS & settings.keys()))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]
