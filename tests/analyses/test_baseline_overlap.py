import pandas as pd
import pytest
from scipy.stats import hypergeom

from crossmod.analyses.condition_baselines import compare_modules, draw_baseline_overlap
from crossmod.store import read_tsv, write_tsv

METHODS = pd.DataFrame({"method": ["A", "none"], "modules": [2, 0], "genes": 1000})


def table(*spans):
    rows = [(at, f"g{gene}") for at, span in enumerate(spans, 1) for gene in span]
    return pd.DataFrame(rows, columns=["module", "gene"])


def test_the_best_match_has_the_highest_jaccard_not_the_most_genes():
    ours = table(range(50), range(30, 60), range(900, 920))
    theirs = table(range(20, 400), range(20)).assign(method="A")
    overlap, summary = compare_modules(ours, theirs, METHODS)
    rows = overlap[overlap["method"] == "A"]
    assert rows["match"].fillna(0).tolist() == [2, 1, 0]
    assert rows["jaccard"].tolist() == pytest.approx([20 / 50, 30 / 380, 0])
    expected = [hypergeom.sf(19, 1000, 50, 20), hypergeom.sf(29, 1000, 30, 380), 1]
    assert rows["p_value"].tolist() == pytest.approx(expected, rel=1e-6, abs=0)
    assert rows["also_found"].tolist() == [True, False, False]
    assert summary["also_found"].tolist() == [1, 0]


def test_large_modules_that_overlap_by_chance_are_not_found():
    theirs = table(range(0, 1000, 2)).assign(method="A")
    overlap, _ = compare_modules(table(range(500)), theirs, METHODS)
    assert overlap["jaccard"][0] == pytest.approx(1 / 3)
    assert not overlap["also_found"].any()


@pytest.mark.parametrize("ours", [[], [range(30)]])
@pytest.mark.parametrize("theirs", [[], [range(30)]])
def test_either_side_may_have_no_modules(ours, theirs, tmp_path):
    def stored(frame):
        write_tsv(frame, tmp_path / "table.tsv")
        return read_tsv(tmp_path / "table.tsv")

    baselines = stored(table(*theirs).assign(method="A"))
    overlap, summary = compare_modules(stored(table(*ours)), baselines, METHODS)
    assert len(overlap) == 2 * len(ours)
    assert summary["also_found"].tolist() == [len(ours) * len(theirs), 0]
    assert draw_baseline_overlap(stored(overlap), stored(summary)).axes
