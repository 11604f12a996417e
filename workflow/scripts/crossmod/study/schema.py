"""Turn what was typed into settings, by the schemas in workflow/schemas."""

import difflib
import math
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from crossmod.errors import InputError
from crossmod.home import ROOT
from crossmod.study.shorthands import go_of_organism

Schema = dict[str, Any]
BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@cache
def load_schema(name: str) -> Schema:
    text = (ROOT / "workflow/schemas" / f"{name}.schema.yaml").read_bytes()
    return dict(yaml.load(text, yaml.CSafeLoader))


def settle(value: Any, schema: Schema, locate: Callable[[str], str]) -> Any:
    """Give text the type that the schema wants, fill in defaults, and `locate` paths."""
    types = schema.get("type", [])
    if "array" in types:
        items = value if isinstance(value, list) else [] if value == "none" else [value]
        return [settle(item, schema["items"], locate) for item in items]
    key = schema.get("shorthand")
    if (
        key
        and isinstance(value, str)
        and re.match(schema["properties"][key].get("pattern", ""), value)
    ):
        value = {key: value}
    if (
        schema.get("format") == "path"
        and isinstance(value, list)
        and value
        and all(map(is_url, value))
    ):
        value = " ".join(value)
    if isinstance(value, dict) and "object" in types:
        known = schema.get("properties", {})
        others = schema.get("additionalProperties") or {}
        given = {
            key: item
            for key, item in _in_lower_case(value, known).items()
            if key not in known or not _is_unset(item, known[key])
        }
        defaults = {key: known[key]["default"] for key in known if "default" in known[key]}
        return {
            key: settle(item, known.get(key, others), locate)
            for key, item in (defaults | given).items()
        }
    if not isinstance(value, str):
        return value
    if value.lower() in schema.get("orWords", []):
        return value.lower()
    if schema.get("orOrganism"):
        value = go_of_organism(value) or value
    if schema.get("format") == "path":
        return locate(value)
    if "boolean" in types and value.lower() in BOOLEANS:
        return BOOLEANS[value.lower()]
    if ("integer" in types or "number" in types) and (number := _number(value)) is not None:
        return number
    return value.lower() if "enum" in schema or "string" in types[1:] else value


def is_url(typed: object) -> bool:
    return isinstance(typed, str) and bool(re.match(r"https?://", typed))


def _in_lower_case(typed: dict[str, Any], known: Schema) -> dict[str, Any]:
    """Fold the case of the schema's keys, but not of the user's own names."""
    spellings: dict[str, str] = {}
    for key in typed:
        first = spellings.setdefault(key.lower() if key.lower() in known else key, key)
        if first != key:
            raise InputError(f"{first!r} is given twice, the second time as {key!r}")
    return {key: typed[spelling] for key, spelling in spellings.items()}


def _is_unset(value: Any, schema: Schema) -> bool:
    is_optional_number = schema.get("type") in ("integer", "number") and "default" not in schema
    return value in ("", "~", "null") or (is_optional_number and value in ("off", "all"))


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    if not math.isfinite(number):
        return None
    return int(text) if text.isdigit() else int(number) if number.is_integer() else number


def problems(settings: Any, schema: Schema) -> Iterator[str]:
    for error in Draft202012Validator(schema).iter_errors(settings):
        place = "".join(f"{part}: " for part in error.absolute_path)
        if error.validator == "additionalProperties":
            known = error.schema["properties"]
            for key in sorted(error.instance.keys() - known.keys()):
                yield f"{place}unknown key {key!r}. {suggest(key, list(known))}"
        elif error.validator == "enum":
            hint = suggest(error.instance, error.validator_value)
            yield f"{place}{error.instance!r} is not known. {hint}"
        elif error.validator in {"oneOf", "pattern", "minProperties", "not"}:
            yield f"{place}{error.schema['expects']}"
        else:
            yield place + error.message.replace("of type 'object'", "made of `key: value` pairs")


def closest(typed: object, known: list[str]) -> str | None:
    return next(iter(difflib.get_close_matches(str(typed).lower(), known, n=1)), None)


def suggest(typed: object, known: list[str]) -> str:
    close = closest(typed, known)
    return f"Did you mean {close!r}?" if close else f"Choose from: {', '.join(known)}."
