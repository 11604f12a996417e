"""The Gene Ontology, from an OBO file."""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from goatools.godag.go_tasks import get_go2ancestors
from goatools.obo_parser import GODag
from scipy import sparse

from crossmod.errors import InputError
from crossmod.read.text import read_text
from crossmod.sets.incidence import incidence

# Without these lines goatools reads a release in half the time.
UNUSED = re.compile(r"\n(?:def|comment|synonym|xref|subset|relationship(?!: part_of)):.*")


class Ontology:
    """The terms that are not obsolete. Annotation holds along is_a and part_of."""

    def __init__(self, path: str | Path) -> None:
        text = read_text(path)
        if "[Term]" not in text:
            raise InputError(f"{path}: expected an OBO file, but it starts {text[:60]!r}")
        # goatools takes the name of a plain file, whose stanzas end in an empty line.
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".obo") as plain:
            plain.write(re.sub(r"\n+\[", "\n\n[", UNUSED.sub("", text)) + "\n\n")
            plain.flush()
            try:
                self._terms = GODag(plain.name, optional_attrs={"relationship"}, prt=None)
            except KeyError as error:
                raise InputError(
                    f"{path}: refers to {error.args[0]}, which it does not define"
                ) from None

    def current(self, terms: pd.Series) -> pd.Series:
        """Resolve alternative ids, with NaN for a term that the ontology lacks."""
        return terms.map(
            {term: self._terms[term].id for term in terms.unique() if term in self._terms}
        )

    def above(self, terms: Iterable[str]) -> tuple[pd.DataFrame, sparse.csr_array]:
        """Give `terms` and their ancestors, and terms by terms: each one with all above it."""
        direct = {self._terms[term] for term in terms}
        ancestors = get_go2ancestors(direct, {"part_of"})
        ids = pd.Index(sorted({term.id for term in direct}.union(*ancestors.values())))
        records = [self._terms[term] for term in ids]
        pairs = pd.DataFrame(
            [(term, above) for term in ids for above in (term, *ancestors.get(term, ()))]
        )
        described = [(term.id, term.name, term.namespace) for term in records]
        return pd.DataFrame(described, columns=["term", "name", "namespace"]), incidence(
            pairs[0], pairs[1], ids, ids
        )
