import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossmod.errors import InputError
from crossmod.model import Findings
from crossmod.read import orthologs
from crossmod.read.networks import read_network
from small_studies import genomes_of

GENES = {
    "cat": pd.Index(["ENSFCAG00000001", "NA", "007", "c4"]),
    "dog": pd.Index(["d1", "d2", "d3", "nan"]),
}
PAIRS = {("ENSFCAG00000001", "d1"), ("ENSFCAG00000001", "d2"), ("NA", "nan"), ("007", "d3")}
PLAIN = "ENSFCAG00000001\td1\nENSFCAG00000001\td2\nNA\tnan\n007\td3\n"


def pairs_in(folder, text, genes=GENES):
    (folder / "orthologs.txt").write_text(text)
    frames = orthologs.load_orthologs(
        folder / "orthologs.txt", genomes_of(genes), "orthologs", Findings()
    )
    return {tuple(pair) for frame in frames for pair in frame.to_numpy()}


@pytest.mark.parametrize(
    "text",
    [
        "cat\tdog\n" + PLAIN,
        PLAIN,
        "Orthologs, May\n\nCat;Dog;\n" + PLAIN.replace("\t", ";").replace("\n", ";\n\n"),
        "cat\tdog\n" + PLAIN.replace("d", "D") + PLAIN + "c4\t\nc9\td9\n",
        "Gene stable ID,Gene name,Dog gene stable ID,Dog homology type\n"
        "ENSFCAG00000001.3,A,d1,ortholog_one2many\nENSFCAG00000001.3,A,d2,ortholog_one2many\n"
        "NA,B,nan,ortholog_one2one\n007,C,d3,ortholog_one2one\nc4,D,,\n",
        "Orthogroup\tCanis.pep\tFelis.pep\tMus.pep\nOG0\td1, d2\tENSFCAG00000001\tm1, m2\n"
        "OG1\tnan\tNA\t\nOG2\td3\t007\tm3\nOG3\t\tc4\tm4\n",
        "Orthogroup\tcat\tdog\nOG0\tENSFCAG00000001\td1, d2\nOG0\tNA\tnan\nOG2\t007\td3\n",
        "".join(f"gene:{line}\n" for line in PLAIN.replace("\t", "\tgene-").splitlines()),
    ],
    ids=[
        "pairs",
        "no header",
        "saved by a spreadsheet",
        "repeats",
        "BioMart",
        "Orthogroups",
        "OrthoFinder pairs",
        "prefixes of GFF files, and no header",
    ],
)
def test_each_layout_gives_the_same_pairs(tmp_path, text):
    assert pairs_in(tmp_path, text) == PAIRS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat\tdog\nx1\td1\nx2\td2\n", "cat: only 0.*ids like x1, x2.*ids like ENSFCAG00000001"),
        ("a\tb\nx1\ty1\nx2\ty2\n", r"holds x2, y2.*dog: d1, d2"),
        ("cat\tdog\nc4\t\n007\td9\n\td1\n", "no row links"),
    ],
)
def test_a_table_that_cannot_be_meant_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        pairs_in(tmp_path, text)


@pytest.mark.parametrize(
    ("measured", "listed"),
    [("123", "123.0"), ("123.0", "123"), ("gene:FBgn01", "FBgn01"), ("FBgn01", "FB:FBgn01")],
)
def test_what_programs_add_to_an_id_is_ignored_on_either_side(tmp_path, measured, listed):
    genes = GENES | {"cat": pd.Index([measured])}
    assert pairs_in(tmp_path, f"cat,dog\n{listed},d1\n,d2\n", genes) == {(measured, "d1")}


def test_ids_that_differ_only_in_such_additions_stay_apart(tmp_path):
    genes = GENES | {"cat": pd.Index(["1", "1.0", "2", "3"])}
    text = "cat,dog\n1,d1\n1.0,d2\ngene:1,d3\ngene-2,d3\nHGNC:3,d3\n"
    assert pairs_in(tmp_path, text, genes) == {("1", "d1"), ("1.0", "d2")}


def test_a_prefixed_symbol_may_start_with_a_digit(tmp_path):
    genes = GENES | {"cat": pd.Index(["128up"])}
    assert pairs_in(tmp_path, "cat,dog\ngene-128up,d1\n", genes) == {("128up", "d1")}


def test_a_giant_group_is_refused_before_it_is_expanded(tmp_path, monkeypatch):
    monkeypatch.setattr(orthologs, "MAX_PAIRS_IN_GROUP", 5)
    with pytest.raises(InputError, match="line 3: this group makes 6 pairs"):
        pairs_in(tmp_path, "cat\tdog\nc4\td1\nNA, 007\td1, d2, d3\n")


@given(
    st.lists(
        st.tuples(*[st.sets(st.sampled_from(list(ids)), min_size=1) for ids in GENES.values()]),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from("\t,;"),
)
def test_a_group_stands_for_all_its_pairs(tmp_path_factory, groups, separator):
    table = pd.DataFrame([map(", ".join, map(sorted, group)) for group in groups], columns=[*GENES])
    found = pairs_in(tmp_path_factory.mktemp("groups"), table.to_csv(sep=separator, index=False))
    assert found == {(a, b) for cats, dogs in groups for a in cats for b in dogs}


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("gene_a,gene_b,weight\n1,2,0.5\n1,007,-1\n", [0.5, -1]),
        ("Network\nWeight;Source;Target\n0,5;1;2\n-1;1;007\n", [0.5, -1]),
        ("1 \t2 \t\n1 \t007 \t\n", [1, 1]),
    ],
    ids=["plain", "other names and order", "the authors' bare pairs"],
)
def test_networks(tmp_path, text, weights):
    (tmp_path / "edges.txt").write_text(text)
    expected = {"gene_a": ["1", "1"], "gene_b": ["2", "007"], "weight": weights}
    assert read_network(tmp_path / "edges.txt").to_dict("list") == expected
