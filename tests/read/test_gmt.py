import pytest

from crossmod.errors import InputError
from crossmod.read.gmt import read_gmt


def test_comments_padding_links_and_joined_ids(tmp_path):
    path = tmp_path / "sets.gmt"
    path.write_text("# note\n\n\t\t\nA\thttp://a.org\t007\t2;3\t007\t\nB\tbee\tnan\nC\t\tx\nD\td\n")
    assert read_gmt(path).to_numpy().tolist() == [
        *(["A", "A", gene] for gene in ("007", "2", "3")),
        ["B", "bee", "nan"],
        ["C", "C", "x"],
    ]


@pytest.mark.parametrize(("text", "message"), [("A,a,x\n", "line 1"), ("A\tx\n", "no gene set")])
def test_other_layouts_are_refused(tmp_path, text, message):
    (tmp_path / "sets.gmt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_gmt(tmp_path / "sets.gmt")


@pytest.mark.parametrize("name", ["human_cell_types", "human_diseases", "rat_pathways"])
def test_published_collections(mirrored, name):
    sets = read_gmt(mirrored(name))
    assert sets["term"].nunique() > 500
    assert not sets["name"].str.contains("://").any()


def test_a_small_file_with_chinese_names_is_utf_8(tmp_path):
    (tmp_path / "sets.gmt").write_text("A\t免疫\tg1\nB\t细胞周期\tg2\n", encoding="utf-8")
    assert read_gmt(tmp_path / "sets.gmt")["name"].tolist() == ["免疫", "细胞周期"]
