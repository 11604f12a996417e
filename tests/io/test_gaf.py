import pytest

from crossmod.io.gaf import read_go_annotation
from crossmod.study.shorthands import PINNED_GO

ROW = "DB\tg1\tabc-1\t\tGO:0006412\tref\tIDA\t\tP\twhat!\tY1.1\tgene\ttaxon:1\t20200101\tDB\n"


def test_comments_may_be_long_and_anywhere(tmp_path):
    (tmp_path / "a.gaf").write_text("! a note, at length\n" * 100_000 + ROW + "!\n" + ROW)
    found = read_go_annotation(tmp_path / "a.gaf").to_numpy().tolist()
    assert found == [["g1", "abc-1", "GO:0006412", "IDA", "Y1.1"]] * 2


@pytest.mark.parametrize("organism", PINNED_GO)
def test_the_pinned_files(mirrored, organism):
    assert read_go_annotation(mirrored(f"{organism}_go"))["gene"].nunique() > 10_000
