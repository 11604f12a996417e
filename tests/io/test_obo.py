import pytest
from goatools.obo_parser import GODag

from crossmod.errors import InputError
from crossmod.io.obo import read_ontology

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
    terms, parents, current = read_ontology(tmp_path / "go.obo")
    assert terms.to_numpy().tolist() == [
        ["GO:1", "root", "process"],
        ["GO:2", "child, 5' [x]", "process"],
    ]
    assert parents.to_numpy().tolist() == [["GO:2", "GO:1"]]
    assert current == {"GO:1": "GO:1", "GO:2": "GO:2", "GO:9": "GO:2"}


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
        read_ontology(tmp_path / "go.obo")


def test_a_whole_release_reads_as_in_goatools(mirrored):
    terms, parents, current = read_ontology(mirrored("go_ontology"))
    dag = GODag(str(mirrored("go_ontology")), optional_attrs={"relationship"}, prt=None)
    assert current == {key: term.id for key, term in dag.items()}
    assert set(terms.itertuples(False, None)) == {(t.id, t.name, t.namespace) for t in dag.values()}
    assert set(parents.itertuples(False, None)) == {
        (term.id, parent.id)
        for term in dag.values()
        for parent in term.parents | term.relationship.get("part_of", set())
    }
