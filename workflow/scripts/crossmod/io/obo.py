"""The Gene Ontology, from an OBO file."""

import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.io.text import read_text

# The lines that are needed: a stanza's heading, or one of these tags and its value.
LINE = re.compile(
    r"\n(\[|(?:id|name|namespace|alt_id|is_a|is_obsolete):|relationship: *part_of) *(.*)"
)


class Ontology(NamedTuple):
    terms: pd.DataFrame  # term, name, namespace
    parents: pd.DataFrame  # term, parent: by is_a and part_of, along which annotation holds
    current: dict[str, str]  # each id, alternative ones too, to its term


def read_ontology(path: str | Path) -> Ontology:
    """Read the terms that are not obsolete."""
    text = read_text(path)
    stanzas, parents, current = [], [], {}
    stanza: dict[str, str] = {}
    for tag, value in map(re.Match.groups, LINE.finditer("\n" + text)):
        if tag == "[":
            stanza = {tag: value.rstrip()}
            stanzas.append(stanza)
        elif tag in {"name:", "namespace:"}:
            stanza[tag] = value.rstrip()
        elif tag in {"id:", "is_obsolete:"}:
            stanza[tag] = value.partition(" ")[0]
        elif tag == "alt_id:":
            current[value.partition(" ")[0]] = stanza.get("id:", "")
        else:
            parents.append((stanza.get("id:"), value.partition(" ")[0]))

    terms = {
        own["id:"]: (own["id:"], own.get("name:", ""), own.get("namespace:", ""))
        for own in stanzas
        if own["["] == "Term]" and "id:" in own and own.get("is_obsolete:") != "true"
    }
    if not terms:
        raise InputError(f"{path}: expected an OBO file, but it starts {text[:60]!r}")
    parents = [link for link in dict.fromkeys(parents) if link[0] in terms]
    if undefined := sorted({parent for _, parent in parents} - terms.keys()):
        raise InputError(f"{path}: refers to {examples(undefined)}, which it does not define")
    return Ontology(
        pd.DataFrame(
            [terms[term] for term in sorted(terms)], columns=["term", "name", "namespace"]
        ),
        pd.DataFrame(parents, columns=["term", "parent"]),
        {old: term for old, term in current.items() if term in terms} | {t: t for t in terms},
    )
