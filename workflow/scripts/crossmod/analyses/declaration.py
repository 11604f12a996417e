"""How an analysis declares itself. The targets, the jobs, the report and Methods follow from that.

An analysis is a file of this folder with:

- `ANALYSIS`, its declaration. It is run on its own, so it can use only this module's names.
- `run(inputs)`, which gives its tables by name. It may add `by_module`, columns for the
  report's table of modules; `findings` and `warnings`, sentences for the report's opening;
  `methods`, a sentence that depends on the results; and a `footnote` for its figures.
- `draw_NAME` for each figure, whose arguments are named after the tables that it takes.
- `read(study, dataset, findings)`, if it has input files. The input check calls it, and `run` gets
  the result as `inputs.read(NAME)`.
"""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from crossmod.defaults import HELD_OUT_RUNS, Options

FOLDER = Path(__file__).parent
SHARED_JOB = "describe"
MAIN_TABLES = ["input_summary", "modules", "module_summary", "runs"]

ANNEALING_KEYS = [
    "mode",
    "seed",
    "kappa",
    "signed",
    "resolution",
    "triplets",
    "optimizer",
    "effort",
    "sweeps",
]
SEARCH_KEYS = [*ANNEALING_KEYS, "runs", "threshold", "min_size", "cohesion", "max_size"]
C3D_KEYS = [
    "covariates",
    "correlation",
    "coexpression",
    "standardize",
    "vectors",
    "error_rate",
    "max_p",
    "absolute",
]
Test = Callable[[Options], Any]


def always(_study: Options) -> bool:
    return True


class Result(NamedTuple):
    """A table or a figure. A table is in the report if it has `columns`, which explain it.

    The column "" stands for all that neither they nor the report's glossary explain.
    """

    title: str
    caption: str = ""
    columns: Mapping[str, str] | None = None
    when: Test = always


class RunSet(NamedTuple):
    """Annealing runs with some settings changed. By default, as many as the study has."""

    changes: Mapping[str, Any] = {}
    total: int | None = None
    per_job: int | None = None


def held_out(**changes: Any) -> RunSet:
    return RunSet({"held_out": True, **changes}, HELD_OUT_RUNS)


@dataclass(frozen=True)
class Analysis:
    title: str
    when: Test
    tables: Mapping[str, Result] = field(default_factory=dict)
    figures: Mapping[str, Result] = field(default_factory=dict)
    files: Sequence[str] = ()  # other outputs, by their path in the study's folder
    methods: str = ""  # a sentence, in which the references of report/references.yaml are found
    needs: Sequence[str] = ()  # other tables, taken if the study has them
    uses: Sequence[str] = ()  # the analyses whose input files it shares
    settings: Sequence[str] = ()
    of_modules: bool = True
    runs: Callable[[Options], Mapping[str, RunSet]] = lambda _study: {}
    # A slow analysis has a job of its own. The others share one, which saves their start-ups.
    alone: bool = False
    parallel: bool = False
    megabytes: Callable[[Options, Sequence[int]], float] = lambda _study, _genes: 0  # by genome

    @property
    def needed(self) -> list[str]:
        return [*self.needs, *(["modules", "module_summary"] if self.of_modules else [])]

    def tables_of(self, study: Options) -> list[str]:
        return [name for name, result in self.tables.items() if result.when(study)]

    def figures_of(self, study: Options) -> list[str]:
        return [name for name, result in self.figures.items() if result.when(study)]

    def outputs(self, study: Options | None = None) -> Iterator[str]:
        """Give the paths that it writes for `study`, or for any study."""
        yield from map(table_path, self.tables if study is None else self.tables_of(study))
        for name in self.figures if study is None else self.figures_of(study):
            yield from (f"figures/{name}.png", f"figures/{name}.pdf")
        yield from self.files


def table_path(name: str) -> str:
    return f"{name}.tsv" if name in MAIN_TABLES else f"tables/{name}.tsv"


@cache
def declarations() -> dict[str, Analysis]:
    """Read every `ANALYSIS` without importing its file, which would take the workflow a second."""
    found = {}
    for path in sorted(FOLDER.glob("*.py")):
        for statement in _statements(path.stem):
            if (
                isinstance(statement, ast.Assign)
                and ast.unparse(statement.targets[0]) == "ANALYSIS"
            ):
                code = compile(ast.Expression(statement.value), path, "eval")
                found[path.stem] = eval(code, globals())
    return found


def reads_files(name: str) -> bool:
    return any(getattr(statement, "name", "") == "read" for statement in _statements(name))


@cache
def _statements(name: str) -> list[ast.stmt]:
    return ast.parse((FOLDER / f"{name}.py").read_bytes()).body


def analyses_of(study: Options) -> dict[str, Analysis]:
    """Give the analyses that a study has, each after those whose tables it needs."""
    waiting = {name: own for name, own in declarations().items() if own.when(study)}
    ordered: dict[str, Analysis] = {}
    while waiting:
        unmade = {table for own in waiting.values() for table in own.tables}
        name = next(name for name, own in waiting.items() if unmade.isdisjoint(own.needed))
        ordered[name] = waiting.pop(name)
    return ordered
