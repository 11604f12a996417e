import pandas as pd
import pytest

from crossmod.errors import InputError
from crossmod.read.obo import Ontology

OBO = """format-version: 1.2

[Term]
id: GO:2
name: child, 5' [x]
namespace: process
alt_id: GO:9
def: "name: not this" []
is_a: GO:1 ! root
intersection_of: part_of GO:3
relationship: part_of GO:1 ! root
relationship: regulates GO:3 ! gone

[Term]
id: GO:1
name: root
namespace: process

[Term]
id: GO:3
name: gone
alt_id: GO:8
is_obsolete: true

[Typedef]
id: part_of
name: part of
is_a: overlaps
"""


def test_only_current_terms_and_links_that_carry_annotation_are_read(tmp_path):
    (tmp_path / "go.obo").write_text(OBO)
    ontology = Ontology(tmp_path / "go.obo")
    terms, ancestors = ontology.above({"GO:2"})
    assert terms.to_numpy().tolist() == [
        ["GO:1", "root", "process"],
        ["GO:2", "child, 5' [x]", "process"],
    ]
    assert ancestors.toarray().tolist() == [[True, False], [True, True]]
    current = ontology.current(pd.Series(["GO:9", "GO:1", "GO:3", "GO:8"]))
    assert current.fillna("").tolist() == ["GO:2", "GO:1", "", ""]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene,term\n", "expected an OBO"),
        (OBO.replace("is_a: GO:1", "is_a: GO:7"), "refers to GO:7"),
    ],
)
def test_other_files_are_refused(tmp_path, text, cause):
    (tmp_path / "go.obo").write_text(text)
    with pytest.raises(InputError, match=cause):
        Ontology(tmp_path / "go.obo")
