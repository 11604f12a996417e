"""The tables that only the report has: of modules, of genes, and of evidence by condition."""

from pathlib import Path
from typing import Any

import pandas as pd

from crossmod.analyses.declaration import table_path
from crossmod.frames import stack
from crossmod.model import SHARED, Dataset
from crossmod.store import read_tsv

Notes = dict[str, dict[str, Any]]
OF_SPECIES_MODULES = {
    "kind": "`conserved` if two or more species share it, and otherwise `specific`.",
    "shared_by": "The species that share it.",
    "q_value": "Of its conservation.",
}
OF_CONDITION_MODULES = {
    "kind": "`common` to all conditions, `differential` between them, or `undecided`.",
    "p_value": "That so many genes hold together by chance.",
    "difference_q": "Of the direct test of a difference between conditions.",
}
# The overview's columns come in this order, and those of other analyses after them.
BY_MODULE = ["functions", "traits", "level", "preserved", "hubs"]


def table_of_modules(summary: pd.DataFrame, notes: Notes, dataset: Dataset) -> pd.DataFrame:
    own = (
        [*OF_SPECIES_MODULES, *dataset.groups]
        if dataset.across_species
        else ["kind", "conditions", "p_value", "difference_q"]
    )
    if len(dataset.groups) == 1:
        own = ["kind", "p_value"]
    added = pd.concat(
        [
            summary.set_index("module")[[]],
            *(found["by_module"] for found in notes.values() if "by_module" in found),
        ],
        axis=1,
    )
    added = added[
        sorted(
            added.columns.difference(summary.columns, sort=False),
            key=lambda name: [*BY_MODULE, name].index(name),
        )
    ]
    table = summary.join(added, on="module")
    # What a module is comes before the figures behind its kind.
    order = ["module", "name", "size", "kind", "q_value", *added, *own]
    return table[list(dict.fromkeys(name for name in order if name in table))]


def table_of_genes(dataset: Dataset, members: pd.DataFrame) -> pd.DataFrame:
    """List every measured gene, to tell one in no module from one that was never seen."""
    tables = {}
    for name, genome in dataset.genomes.items():
        own = members[members["species"] == name] if dataset.across_species else members
        modules = _listed(own["module"].astype(str).set_axis(own["gene"])).reindex(genome.genes)
        ids = pd.concat([genome.names, *genome.kinds.values()]).astype(str)
        ids = ids[(ids != ids.index) & (ids != genome.labels.reindex(ids.index))]
        table = pd.DataFrame(
            {
                "symbol": genome.labels if dataset.has_names else "",
                "in_modules": modules,
                "status": modules.notna().map({True: "in a module", False: "in no module"}),
                "other_names": _listed(ids).reindex(genome.genes),
            }
        )
        dropped = {
            gene: f"dropped: {finding}"
            for source, finding, gene in dataset.findings.affected
            if finding.startswith("genes") and (name == SHARED or source == f"{name} expression")
        }
        if name in dataset.matrices:
            dropped |= dict.fromkeys(
                dataset.matrices[name].index.difference(genome.genes), "dropped: not in the network"
            )
        unused = pd.Series(dropped, name="status", dtype=str)
        tables[name] = pd.concat(
            [table, unused[~unused.index.isin(genome.genes)].to_frame()]
        ).reset_index(names="gene")
    return dataset.joined(tables)


def _listed(values: pd.Series) -> pd.Series:
    lists: dict[str, dict[str, None]] = {}
    for key, value in zip(values.index.tolist(), values.tolist(), strict=True):
        lists.setdefault(key, {})[value] = None
    return pd.Series({key: ", ".join(own) for key, own in lists.items()}, dtype=str)


def evidence_by_condition(summary: pd.DataFrame, conditions: list[str]) -> pd.DataFrame:
    held = summary["conditions"].fillna("").str.split(",")
    tables = {
        name: pd.DataFrame(
            {
                "module": summary["module"],
                "present": ["yes" if name in own else "no" for own in held],
                "quality": summary[f"quality_{name}"],
                "p_value": summary[f"p_{name}"],
            }
        )
        for name in conditions
    }
    return stack(tables, "condition")


def best_traits(folder: Path, dataset: Dataset) -> dict[int, str]:
    """Give the column of the sheet that each module follows best, if it follows any."""
    tests = (
        read_tsv(folder / table_path("module_traits"))
        .query("q_value <= 0.05")
        .sort_values("p_value")
        .drop_duplicates("module")
    )
    columns = {name for sheet in dataset.sheets.values() for name in sheet}
    return {
        module: max((name for name in columns if f"{trait} = ".startswith(f"{name} = ")), key=len)
        for module, trait in zip(tests["module"].tolist(), tests["trait"], strict=True)
    }
