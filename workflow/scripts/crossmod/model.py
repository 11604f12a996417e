"""What every method takes, a Dataset, and what every method gives, a Membership."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError, examples
from crossmod.expression.covariates import adjust
from crossmod.frames import stack

# Annotation belongs to a genome. Each species is one, and a study's conditions share this one.
SHARED = ""
OWN_IDS = "the expression data"


@dataclass
class Findings:
    """What reading found and did. As a context manager, raises its problems on leaving."""

    rows: list[tuple[str, str, int, str, bool]] = field(default_factory=list)
    affected: list[tuple[str, str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if error is None:
            self.raise_problems()

    def note(
        self, source: str, finding: str, count: int, detail: str = "", *, check: bool = False
    ) -> None:
        """A finding to `check` is a guess or a loss, and is repeated at the end of the run."""
        self.rows.append((source, finding, count, detail, check))

    def note_each(
        self, source: str, finding: str, ids: Iterable[str], action: str, *, check: bool = False
    ) -> None:
        """Record what was done about some genes or samples, if there are any."""
        if listed := list(ids):
            self.note(source, finding, len(listed), f"{action}: {examples(listed)}", check=check)
            self.affected += [(source, finding, name) for name in listed]

    def add(self, other: "Findings") -> None:
        self.rows += other.rows
        self.affected += other.affected
        self.problems += other.problems

    @contextmanager
    def checking(self, source: str) -> Iterator[None]:
        """Hold back an input's problem, so that all of them can be listed at once."""
        try:
            yield
        except InputError as error:
            self.problems.append(f"{source}: {error}")

    def raise_problems(self) -> None:
        if self.problems:
            raise InputError("\n".join(f"- {problem}" for problem in self.problems))

    def summary(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=["input", "finding", "count", "detail", "check"])

    def details(self) -> pd.DataFrame:
        return pd.DataFrame(self.affected, columns=["input", "finding", "name"])


@dataclass(frozen=True)
class Genome:
    """The genes that are clustered, with their other ids and their names.

    Each series is indexed by measured id, which repeats if it has several ids of one kind.
    """

    genes: pd.Index
    kinds: dict[str, pd.Series]
    names: pd.Series

    @cached_property
    def labels(self) -> pd.Series:
        """Each gene's name, or its id."""
        names = self.names[~self.names.index.duplicated()]
        return names.reindex(self.genes).fillna(self.genes.to_series())


class Scale(NamedTuple):
    """How a group's values were logged. Counts were first divided by their `library_sizes`."""

    transform: str
    library_sizes: NDArray[np.float64] | None = None


@dataclass(frozen=True)
class Dataset:
    """A study's data by group, which is a species or a condition.

    A group's sheet has a row for each column of its matrix. A species may have only a network.
    """

    across_species: bool
    matrices: dict[str, pd.DataFrame]
    sheets: dict[str, pd.DataFrame]
    covariates: dict[str, list[str]]
    genomes: dict[str, Genome]
    scales: dict[str, Scale] = field(default_factory=dict)
    quality: pd.DataFrame = field(default_factory=pd.DataFrame)  # group, sample, depth, flag
    networks: dict[str, pd.DataFrame] = field(default_factory=dict)  # those that were given
    orthologs: list[pd.DataFrame] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)

    @property
    def groups(self) -> list[str]:
        return list(self.genomes if self.across_species else self.matrices)

    @property
    def samples(self) -> pd.DataFrame:
        """Every sample used, under its species or condition."""
        column = "species" if self.across_species else "condition"
        if not self.sheets:
            return pd.DataFrame(columns=[column, "sample"])
        sheets = {
            name: own.drop(columns=column, errors="ignore") for name, own in self.sheets.items()
        }
        return stack(sheets, column)

    @property
    def has_names(self) -> bool:
        return any(len(genome.names) for genome in self.genomes.values())

    @cached_property
    def adjusted(self) -> dict[str, pd.DataFrame]:
        """The matrices with the covariates regressed out."""
        return {
            name: pd.DataFrame(
                adjust(own.to_numpy(), self.sheets[name][self.covariates[name]]),
                own.index,
                own.columns,
                copy=False,
            )
            for name, own in self.matrices.items()
        }

    def genome_of(self, group: str) -> str:
        return group if self.across_species else SHARED

    def groups_of(self, genome: str) -> list[str]:
        """Give the genome's groups that have expression."""
        return [name for name in self.matrices if self.genome_of(name) == genome]

    def side_by_side(
        self, genome: str, genes: pd.Index | None = None
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Give a genome's `genes` in all of its samples, and the samples' rows of the sheets."""
        groups = self.groups_of(genome)
        parts = [
            self.matrices[name] if genes is None else self.matrices[name].loc[genes]
            for name in groups
        ]
        return pd.concat(parts, axis=1), pd.concat(
            [self.sheets[name] for name in groups], ignore_index=True
        )

    def joined(self, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
        """Stack a table for each genome, with a column of species if they are species."""
        return stack(tables, "species") if self.across_species else tables[SHARED]

    def with_symbols(self, table: pd.DataFrame) -> pd.DataFrame:
        """Add `symbol` for a column `gene`, `symbol_a` for `gene_a`, if names are known."""
        if not self.has_names:
            return table
        labels = pd.concat({name: genome.labels for name, genome in self.genomes.items()})
        for suffix in ("", "_a", "_b"):
            if f"gene{suffix}" not in table:
                continue
            owners = [name for name in (f"species{suffix}", "species", "group") if name in table]
            genomes = table[owners[0]] if self.across_species else [SHARED] * len(table)
            genes = table[f"gene{suffix}"]
            symbols = labels.reindex(pd.MultiIndex.from_arrays([genomes, genes])).set_axis(
                table.index
            )
            table = table.assign(**{f"symbol{suffix}": symbols.fillna(genes)})
        return table


@dataclass(frozen=True)
class Membership:
    """Rows of module, group, gene and score (from 0 to 1). A gene may be in several modules."""

    rows: pd.DataFrame

    @classmethod
    def of(cls, modules: pd.DataFrame, groups: list[str]) -> Self:
        """Take a `modules.tsv` of either method, or rows of module and gene in all `groups`."""
        members = modules[modules["module"] > 0]
        if "species" in members:
            members = members.assign(group=members["species"], score=members["confidence"])
        else:
            known = members.reindex(columns=["conditions", "q_value"])
            held = [
                own.split(",") if isinstance(own, str) and own else groups
                for own in known["conditions"]
            ]
            members = members.assign(group=held, score=1 - known["q_value"].fillna(0)).explode(
                "group"
            )
        columns = {"module": "int64", "group": "str", "gene": "str", "score": "float64"}
        return cls(members[list(columns)].astype(columns).reset_index(drop=True))

    def of_genome(self, genome: str) -> pd.DataFrame:
        """Give module, gene and score, once for each member."""
        own = self.rows if genome == SHARED else self.rows[self.rows["group"] == genome]
        return own.drop(columns="group").drop_duplicates(["module", "gene"])

    def best_modules(self, genome: str, genes: pd.Index) -> pd.Series:
        """Give each of `genes` the module in which it scores highest, or 0."""
        best = self.of_genome(genome).sort_values("score", ascending=False, kind="stable")
        return best.drop_duplicates("gene").set_index("gene")["module"].reindex(genes, fill_value=0)

    def profiles(
        self, matrices: Mapping[str, pd.DataFrame], least: int = 3
    ) -> Iterator[tuple[int, str, pd.DataFrame]]:
        """Give module, group and the members' expression, wherever `least` of them have some."""
        members = self.rows.sort_values("gene").groupby(["module", "group"])["gene"]
        found = dict(list(members))
        for module in np.unique(self.rows["module"]):
            for group, matrix in matrices.items():
                if (module, group) in found:
                    positions = matrix.index.get_indexer(found[module, group])
                    if len(measured := positions[positions >= 0]) >= least:
                        yield module, group, matrix.iloc[measured]
