"""The jobs of a study, as its analyses' declarations imply them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from crossmod.analyses.declaration import (
    SHARED_JOB,
    Analysis,
    RunSet,
    analyses_of,
    declarations,
    reads_files,
    table_path,
)
from crossmod.defaults import Options

ALWAYS_GIVEN = ["method", "mode", "seed", "data", "modules"]
# What version 1 of a results folder has, and no job writes any longer.
RETIRED = [
    *(f"work/{name}.npz" for name in ("species", "conditions", "adjusted", "go", "go_ancestors")),
    *(f"work/{name}" for name in ("genes.tsv", "go_terms.tsv", "metagenes.tsv", "kappa.txt")),
    *(
        f"pages/{name}.html"
        for name in ("methods", "settings", "input_summary", "samples", "provenance")
    ),
    "pages/.snakemake_timestamp",
]


@dataclass(frozen=True)
class Job:
    """Paths are within the study's folder."""

    name: str
    study: Options
    analyses: dict[str, Analysis]
    made_elsewhere: set[str]  # tables

    @cached_property
    def tables(self) -> list[str]:
        return sorted(
            self.made_elsewhere & {name for own in self.analyses.values() for name in own.needed}
        )

    @property
    def inputs(self) -> list[str]:
        work = ["dataset.pickle", "sizes.txt"]
        if self.study.across_species:
            work.append("graph.npz")
        if any(own.uses or reads_files(name) for name, own in self.analyses.items()):
            work.append("annotation.pickle")
        return [*(f"work/{name}" for name in work), *map(table_path, self.tables)]

    @property
    def outputs(self) -> list[str]:
        """The first holds what the job tells the report."""
        return [
            notes_path(self.name),
            *(path for own in self.analyses.values() for path in own.outputs(self.study)),
        ]

    @cached_property
    def figure_titles(self) -> dict[str, str]:
        return {
            f"figures/{name}.png": own.figures[name].title
            for own in self.analyses.values()
            for name in own.figures_of(self.study)
        }

    @property
    def runs(self) -> dict[str, RunSet]:
        return {
            name: runs
            for own in self.analyses.values()
            for name, runs in own.runs(self.study).items()
        }

    @property
    def modules(self) -> list[str]:
        return [
            *(f"analyses.{name}" for name in self.analyses),
            *(["report.drawing"] if self.figure_titles else []),
        ]

    @property
    def is_parallel(self) -> bool:
        return self.name == SHARED_JOB or self.analyses[self.name].parallel

    @property
    def plan(self) -> dict[str, Any]:
        """All that the job is told, so that other settings can change without a rerun."""
        keys = [key for own in self.analyses.values() for key in own.settings]
        wanted = {
            name: (own.tables_of(self.study), own.figures_of(self.study))
            for name, own in self.analyses.items()
        }
        return {
            "study": self.study.only(*ALWAYS_GIVEN, *keys),
            "analyses": wanted,
            "tables": self.tables,
        }

    def megabytes(self, genes: Sequence[int]) -> float:
        return max(own.megabytes(self.study, genes) for own in self.analyses.values())


def notes_path(job: str) -> str:
    return f"work/notes/{job}.pickle"


def jobs_of(study: Options) -> list[Job]:
    grouped: dict[str, dict[str, Analysis]] = {}
    for name, analysis in analyses_of(study).items():
        grouped.setdefault(name if analysis.alone else SHARED_JOB, {})[name] = analysis
    made = {
        job: {table for own in analyses.values() for table in own.tables_of(study)}
        for job, analyses in grouped.items()
    }
    every = set().union(*made.values())
    return [Job(job, study, analyses, every - made[job]) for job, analyses in grouped.items()]


def remove_outdated(study: Options, folder: Path) -> None:
    """Remove what analyses wrote that the study no longer has. Other files are the user's."""
    declared = declarations()
    known = {path for name, own in declared.items() for path in (notes_path(name), *own.outputs())}
    known |= {f"pages/{table}.html" for own in declared.values() for table in own.tables}
    if not study.across_species:
        known |= {"tables/networks.tsv", "work/graph.npz"}
    for path in known.union(RETIRED).difference(*(job.outputs for job in jobs_of(study))):
        (folder / path).unlink(missing_ok=True)
    if (pages := folder / "pages").is_dir() and not any(pages.iterdir()):
        pages.rmdir()
