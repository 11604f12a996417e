import math

import pandas as pd
import pytest

from crossmod.papers.scorecard import as_markdown, score_claims, verdict


@pytest.mark.parametrize(
    ("ours", "published", "tolerance", "expected"),
    [
        (0.7, "0.8", "±0.1", "reproduced"),
        (0.69, "0.8", "±0.1", "differs"),
        (-2.2, "-2", "±10%", "reproduced"),
        (170, "150", "±10%", "differs"),
        (1e-5, "3e-83", "<0.001", "reproduced"),
        (0.9, "above 1", ">1", "differs"),
        (math.nan, "3", "±1", "differs"),
        (2.6, "2.6", "none", "not comparable"),
    ],
)
def test_verdicts(ours, published, tolerance, expected):
    assert verdict(ours, published, tolerance) == expected


def test_claims_fill_in_from_the_tables_that_exist():
    claims = pd.DataFrame(
        {
            "table": ["a.tsv", "a.tsv", "b.tsv"],
            "claim": ["one of {replicates}", "two", "three"],
            "rows": ["kind == 'x'", "", ""],
            "value": ["score", "score.max()", "score"],
        }
    ).assign(paper="P", figure="1", published="2", tolerance="±0", data="authors", reason="why")
    table = pd.DataFrame({"kind": ["x", "y"], "score": [2, 5], "replicates": 20})
    scored = score_claims(claims, {"a.tsv": table})
    assert scored[["claim", "ours", "verdict"]].to_numpy().tolist() == [
        ["one of 20", "2", "reproduced"],
        ["two", "5", "differs"],
        ["three", "", "not run"],
    ]
    assert as_markdown(scored).count("why") == 1
