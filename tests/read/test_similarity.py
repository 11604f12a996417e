import pandas as pd
import pytest

from crossmod.analyses.isorank import load_similarity
from crossmod.errors import InputError
from crossmod.model import Findings

GENES = {"worm": pd.Index(["01", "w2"]), "yeast": pd.Index(["y"]), "fly": pd.Index(["f1", "f2"])}


def load(tmp_path, text, findings):
    (tmp_path / "similarity.csv").write_text(text)
    return load_similarity(tmp_path / "similarity.csv", GENES, "similarity", findings)


def test_best_score_of_each_known_pair_is_kept(tmp_path):
    findings = Findings()
    text = "Score,Fly,worm\n2,f1,01\n5,f1,01\n1e-3,f2,w2\n0,f2,01\nNA,f1,w2\n9,f9,w2\n"
    scores = load(tmp_path, text, findings)
    assert scores.index.names == ["worm", "fly"]
    assert scores.to_dict() == {("01", "f1"): 5, ("w2", "f2"): 0.001}
    assert findings.summary()["count"].tolist()[-3:] == [3, 1, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("worm,fly,bits\n01,f1,1\n", "one named score"),
        ("worm,mouse,score\n01,f1,1\n", "two named after species"),
        ("worm,fly,yeast,score\n01,f1,y,1\n", "two named after species"),
        ("worm,fly,score\n01,f1,1\nw2,f1,-1\n", "line 3: the score is negative"),
        ("worm,fly,score\n01,f1,high\n", "not a finite number"),
        ("worm,fly,score\n01,f1,0\n", "no row"),
        ("worm,fly,score\nf1,01,1\n", "one kind of id"),
    ],
)
def test_unusable_files_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text, Findings())
