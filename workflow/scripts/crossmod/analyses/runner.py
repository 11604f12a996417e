"""Run analyses by name: read their files, write their tables and draw their figures."""

import inspect
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from crossmod.analyses.declaration import table_path
from crossmod.analyses.inputs import Inputs
from crossmod.defaults import Options
from crossmod.model import Dataset, Findings
from crossmod.store import with_types, write_tsv

EXTRAS = ("by_module", "findings", "warnings", "methods")


def read_inputs(
    names: Sequence[str], study: Options, dataset: Dataset, findings: Findings
) -> dict[str, Any]:
    loaded = {}
    for name in names:
        with findings.checking(name):
            loaded[name] = _module(name).read(study, dataset, findings)
    return loaded


def run_analyses(
    wanted: Mapping[str, tuple[list[str], list[str]]], inputs: Inputs
) -> dict[str, dict[str, Any]]:
    """Make the `wanted` tables and figures of each analysis. Give what they tell the report."""
    extras, drawn = {}, []
    for name, (tables, figures) in wanted.items():
        module = _module(name)
        results = module.run(inputs) if hasattr(module, "run") else {}
        for table in tables:
            inputs.made[table] = inputs.dataset.with_symbols(
                with_types(results[table].reset_index(drop=True))
            )
            write_tsv(inputs.made[table], inputs.folder / table_path(table))
        extras[name] = {key: results[key] for key in EXTRAS if key in results}
        for figure in figures:
            draw = getattr(module, f"draw_{figure}")
            taken = filter(inputs.has, inspect.signature(draw).parameters)
            draw = partial(draw, **{table: inputs.table(table) for table in taken})
            drawn.append((draw, f"figures/{figure}", results.get("footnote", "")))
        drawn += results.get("drawings", [])
    if drawn:
        # By name, so that jobs without figures neither load nor depend on their style.
        note = "Simulated data." if inputs.study.get("data") == "simulated" else ""
        drawings = [
            (draw, f"{inputs.folder}/{stem}", f"{note} {own}".strip()) for draw, stem, own in drawn
        ]
        import_module("crossmod.report.drawing").save_drawings(drawings, inputs.threads)
    return extras


def _module(name: str) -> ModuleType:
    return import_module(f"crossmod.analyses.{name}")
