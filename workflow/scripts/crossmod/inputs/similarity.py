"""Sequence similarity between the genes of two species."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import match_ids
from crossmod.io.table import names_any, read_table


def load_similarity(
    path: str | Path, genes: Mapping[str, pd.Index], source: str, findings: Findings
) -> pd.Series:
    """Give the positive scores, indexed by pair of genes; the index's names are the species."""
    table = read_table(path, is_header=names_any(*genes, "score", at_least=2), pairs=True)
    columns = {name: at for name in genes if (at := table.position(name)) is not None}
    score_at = table.position("score")
    if len(columns) != 2 or score_at is None:
        raise InputError(
            f"{path} has the columns {examples(table.header)}. It needs one named score, and two "
            f"named after species of the study ({', '.join(genes)})."
        )
    scores = table.numbers(score_at)
    if (scores < 0).any():
        raise InputError(
            f"{path}, line {(scores < 0).idxmax()}: the score is negative. Give scores from 0 "
            "that rise with similarity, such as bit scores."
        )
    ids = [
        match_ids(table.cells[at], genes[name], source, findings, of=name).rename(name)
        for name, at in columns.items()
    ]
    usable = ids[0].notna() & ids[1].notna() & (scores > 0)
    if not usable.any():
        raise InputError(f"{path} has no row with two of the study's genes and a score above 0.")
    best = scores[usable].groupby([own[usable] for own in ids]).max().rename("score")
    for finding, count, action in [
        ("rows without two known genes and a score above 0", int((~usable).sum()), "dropped"),
        ("repeated pairs", int(usable.sum()) - len(best), "highest score kept"),
    ]:
        if count:
            findings.note(source, finding, count, action)
    findings.note(source, "pairs kept", len(best))
    return best
