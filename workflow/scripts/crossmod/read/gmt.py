"""GMT files: on each line a gene set's id, a description and its genes."""

import re
import sys
from itertools import chain
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError
from crossmod.read.text import read_text

NOT_A_NAME = re.compile(r"|NA|\w+://.*", re.IGNORECASE)


def read_gmt(path: str | Path) -> pd.DataFrame:
    """Give term, name and gene, once each. The name is the description, or else the term."""
    names: dict[str, str] = {}
    sets: dict[str, dict[str, None]] = {}
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        first, tab, rest = line.partition("\t")
        if not (term := first.strip().strip('"')) or term.startswith("#"):
            continue
        if not tab:
            raise InputError(
                f"{path}, line {number}: expected a set's id, a description and genes, "
                f"separated by tabs, but found {line[:60]!r}"
            )
        description, _, listed = rest.partition("\t")
        name = description.strip().strip('"')
        names.setdefault(term, term if NOT_A_NAME.fullmatch(name) else name)
        cells = listed.replace('"', "").replace(";", "\t").split("\t")
        genes = sets.setdefault(term, {})
        genes |= dict.fromkeys(map(sys.intern, map(str.strip, cells)))  # one string for each id
        genes.pop("", None)
    if not any(sets.values()):
        raise InputError(f"{path}: holds no gene set. A GMT file's genes start in column 3.")
    terms = pd.DataFrame(names.items(), columns=["term", "name"])
    members = terms.take(terms.index.repeat([len(genes) for genes in sets.values()]))
    return members.reset_index(drop=True).assign(gene=[*chain.from_iterable(sets.values())])
