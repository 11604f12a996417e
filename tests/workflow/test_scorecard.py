"""The verdicts of the manual's scorecard, for the studies that run in a minute."""

import pandas as pd

from crossmod.papers.design import claims
from crossmod.papers.scorecard import score_claims
from crossmod.store import read_tsv
from running import ROOT, run_workflow

AFFORDABLE = [
    *(f"worm_fly/tables/{name}.tsv" for name in ("overview", "species_overview", "go_separation")),
    *(f"worm_fly/tables/{name}.tsv" for name in ("term_overlaps", "regulator_summary")),
    "worm_fly/module_summary.tsv",
    "human_brain/tables/enrichment.tsv",
    "human_brain_paper/tables/enrichment.tsv",
]


def test_no_verdict_flips(mirrored, tmp_path):
    run_workflow(tmp_path, *(f"results/{path}" for path in AFFORDABLE))
    tables = {path: read_tsv(tmp_path / "results" / path) for path in AFFORDABLE}
    scored = score_claims(pd.DataFrame(claims()), tables).query("verdict != 'not run'")
    rows = [line.split(" | ") for line in (ROOT / "docs/reproduction.md").read_text().splitlines()]
    documented = {row[1]: row[6].split(":")[0].removesuffix(" |") for row in rows if len(row) == 7}
    assert len(scored) >= 15
    assert dict(zip(scored["claim"], scored["verdict"], strict=True)) == {
        claim: documented[claim] for claim in scored["claim"]
    }
