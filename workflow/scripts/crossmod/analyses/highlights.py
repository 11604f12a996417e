"""Where the genes that a study highlights ended up."""

from typing import Any

import pandas as pd

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, names_under
from crossmod.defaults import settings_of

ANALYSIS = Analysis(
    "Highlighted genes",
    when=lambda study: study.has("highlight"),
    needs=["replication"],
    settings=["highlight"],
    tables={
        "highlighted_genes": Result(
            "Highlighted genes",
            "Each module's genes of each group that the study highlights.",
            {
                "kind": "The module's kind.",
                "": "Its genes of this group, or a result of its replication.",
            },
        )
    },
)


def run(inputs: Inputs) -> dict[str, Any]:
    summary = inputs.table("module_summary")
    counts = summary[
        [name for name in ("module", "size", "conditions", "kind") if name in summary]
    ].copy()
    members = inputs.members.merge(highlighted(inputs))
    for group in names_under(inputs.study, "highlight"):
        found = members[members["group"] == group].drop_duplicates(
            ["module", "genome", "listed_as"]
        )
        counts[f"genes_{group}"] = (
            found["module"].value_counts().reindex(counts["module"], fill_value=0).to_numpy()
        )
    if inputs.has("replication"):
        counts = counts.join(
            inputs.table("replication").set_index("module").add_prefix("replication_"), on="module"
        )
    return {"highlighted_genes": counts}


def highlighted(inputs: Inputs) -> pd.DataFrame:
    """Give genome, gene, group and the id or name that the gene is listed as."""
    rows = []
    for name, genome in inputs.dataset.genomes.items():
        spellings = pd.concat([genome.names, genome.genes.to_series()]).str.casefold()
        for group, listed in settings_of(inputs.study, name).get("highlight", {}).items():
            found = spellings[spellings.isin([own.casefold() for own in listed])]
            rows += [
                (name, gene, group, own) for gene, own in found[~found.index.duplicated()].items()
            ]
    return pd.DataFrame(rows, columns=["genome", "gene", "group", "listed_as"], dtype=str)
