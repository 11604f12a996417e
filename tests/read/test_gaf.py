import pytest

from crossmod.read.go import read_go_annotation
from crossmod.study.shorthands import PINNED_GO
from small_studies import genome_of

ROW = "DB\tg1\tabc-1\t\tGO:0006412\tref\tIDA\t\tP\twhat!\tY1.1\tgene\ttaxon:1\t20200101\tDB\n"


def test_comments_may_be_long_and_anywhere(tmp_path):
    (tmp_path / "a.gaf").write_text("! a note, at length\n" * 100_000 + ROW + "!\n" + ROW)
    terms, ids = read_go_annotation(tmp_path / "a.gaf", genome_of(["Y1.1"]))
    assert terms.to_numpy().tolist() == [["GO:0006412", True]] * 2
    assert [own.tolist() for own in ids] == [["g1"] * 2, ["abc-1"] * 2, ["Y1.1"] * 2]


@pytest.mark.parametrize("organism", PINNED_GO)
def test_the_pinned_files(mirrored, organism):
    assert (
        read_go_annotation(mirrored(f"{organism}_go"), genome_of(["a"])).ids[0].nunique() > 10_000
    )
