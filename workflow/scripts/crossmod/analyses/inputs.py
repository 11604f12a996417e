"""What an analysis can ask for, and the reading of the files that its keys name."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from crossmod.analyses.declaration import table_path
from crossmod.defaults import Options, settings_of
from crossmod.errors import InputError
from crossmod.frames import stack
from crossmod.model import Dataset, Findings, Membership
from crossmod.orthoclust.graph import Graph
from crossmod.read.other_data import OtherData, load_cohort
from crossmod.store import load, read_tsv

if TYPE_CHECKING:
    from crossmod.orthoclust.runs import Runs

Loaded = TypeVar("Loaded")


@dataclass
class Inputs:
    study: Options
    folder: Path  # the study's results
    available: Collection[str] = ()  # the tables of other jobs
    batches: Mapping[str, tuple[list[str], int]] = field(default_factory=dict)
    threads: int = 1
    made: dict[str, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def dataset(self) -> Dataset:
        return load(self.folder / "work/dataset.pickle")

    @cached_property
    def membership(self) -> Membership:
        return Membership.of(self.table("modules"), self.dataset.groups)

    @cached_property
    def members(self) -> pd.DataFrame:
        """Rows of module, genome and gene."""
        return stack(
            {name: self.membership.of_genome(name) for name in self.dataset.genomes}, "genome"
        )

    @cached_property
    def graph(self) -> Graph:
        return Graph(**np.load(self.folder / "work/graph.npz"))

    @cached_property
    def genes(self) -> pd.DataFrame:
        """Species and gene, in the order of the graph and of the runs' labels."""
        return stack(
            {
                name: pd.DataFrame({"gene": own.genes.sort_values()})
                for name, own in self.dataset.genomes.items()
            },
            "species",
        )

    @cached_property
    def labelled(self) -> pd.DataFrame:
        """`genes`, each with its one module or 0."""
        best = [
            self.membership.best_modules(name, own.genes.sort_values())
            for name, own in self.dataset.genomes.items()
        ]
        return self.genes.assign(module=np.concatenate(best))

    def has(self, table: str) -> bool:
        return table in (*self.made, *self.available, "samples")

    def table(self, name: str) -> pd.DataFrame:
        if name == "samples":  # with the sheet's own types, which a file would lose
            return self.dataset.samples
        if name not in self.made:
            self.made[name] = read_tsv(self.folder / table_path(name))
        return self.made[name]

    def read(self, analysis: str) -> Any:
        """Give what an analysis' `read` returned, or None if the study lacks that analysis."""
        return self._read.get(analysis)

    @cached_property
    def _read(self) -> dict[str, Any]:
        return load(self.folder / "work/annotation.pickle")

    def go_by_gene(self) -> sparse.csr_array | None:
        """Give `genes` by GO terms, if the study has GO."""
        go = (self.read("enrichment") or {}).get("go") if self.study.has("go") else None
        return go.by_gene(self.genes) if go else None

    def runs(self, name: str) -> "Runs":
        from crossmod.orthoclust.runs import load_runs  # brings numba, which few analyses need

        return load_runs(*self.batches[name])


def read_each(
    study: Options,
    dataset: Dataset,
    findings: Findings,
    keys: Sequence[str],
    read: Callable[[Any, str, str], Loaded],
) -> dict[str, Loaded]:
    """Call `read(value, genome, source)` for each genome whose settings have the nested `keys`.

    What stands at the top of a cross-species study need fit only one of the species.
    """
    found, misfits = {}, {}
    for genome in dataset.genomes:
        value: Any = settings_of(study, genome)
        for key in keys:
            value = (value or {}).get(key)
        if value is None:
            continue
        source = " ".join(filter(None, [genome, *keys]))
        try:
            found[genome] = read(value, genome, source)
        except InputError as error:
            if keys[0] in study.get("species", {}).get(genome, {}):
                findings.problems.append(f"{source}: {error}")
            else:
                misfits[source] = str(error)
    for source, reason in misfits.items():
        if found:
            findings.note(source, "does not fit this species", 1, reason, check=True)
        else:
            findings.problems.append(f"{source}: {reason}")
    return found


def names_under(study: Options, key: str) -> list[str]:
    """Give the names that the study and its species list under a `key` such as `gene_sets`."""
    parts = study, *study.get("species", {}).values()
    return list(dict.fromkeys(name for part in parts for name in part.get(key, {})))


def read_cohorts(
    study: Options, dataset: Dataset, findings: Findings, *, top_only: bool
) -> dict[str, dict[str, OtherData]]:
    """Read each data set of `replication`, by its name and by genome."""

    def read(own: Mapping[str, Any], genome: str, source: str) -> OtherData:
        most = own["top_genes"] if top_only else None
        return load_cohort(
            {**own, "mode": study["mode"]}, dataset.genomes[genome], source, findings, most
        )

    return {
        name: read_each(study, dataset, findings, ["replication", name], read)
        for name in names_under(study, "replication")
    }


def by_dataset(dataset: Dataset, tables: Mapping[str, Mapping[str, pd.DataFrame]]) -> pd.DataFrame:
    """Stack tables by data set and genome, in the order of their modules."""
    table = stack({name: dataset.joined(own) for name, own in tables.items()}, "dataset")
    table.insert(0, "module", table.pop("module"))
    return table.sort_values("module", kind="stable", ignore_index=True)
