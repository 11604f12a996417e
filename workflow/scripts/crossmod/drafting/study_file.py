"""Write a commented study file for the tables that a survey found."""

import re
import shlex
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import pandas as pd
import yaml

from crossmod.drafting.survey import Survey, are_one_genome, survey_folder
from crossmod.errors import InputError
from crossmod.expression.conditions import LEAST_REFINED_FREEDOM
from crossmod.expression.covariates import choose_covariates
from crossmod.expression.sheet import ROLES
from crossmod.model import Findings

NAME = "study.yaml"
MOST_CONDITIONS = 30


def write_study_file(folder: Path) -> str:
    """Give what to tell the user."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    if (path := folder / NAME).exists():
        raise InputError(f"{path} exists already. Rename or remove it first.")
    found = survey_folder(folder)
    if found.genes:
        is_one_genome = all(are_one_genome(*pair) for pair in combinations(found.genes.values(), 2))
        lines = [*(_across_conditions(found) if is_one_genome else _across_species(found))]
    elif ".h5ad" in found.by_suffix:
        lines = [*_single_cells(found.by_suffix[".h5ad"][0])]
    else:
        raise InputError(
            f"{folder.absolute()} holds no table of genes by samples. Such a table has gene ids "
            "in its first column, and a column of numbers for each sample."
        )
    lines += _annotation(found)
    opening = (
        "# Drafted by `crossmod init` from the files beside it. Check it, and remove a # to use a "
        "line."
    )
    path.write_text("\n".join([opening, *lines, ""]), encoding="utf-8")
    unused = f"\nNot used: {', '.join(own.name for own in found.unused)}" if found.unused else ""
    return f"Wrote {path}.{unused}\nRead it, then run: crossmod {shlex.quote(str(path))}"


def _text(value: object) -> str:
    """Quote what YAML would misread."""
    return (
        yaml.safe_dump(
            [value.name if isinstance(value, Path) else value],
            default_flow_style=True,
            allow_unicode=True,
            width=10**6,
        )
        .strip()[1:-1]
        .replace("\n", " ")
    )


def _names(paths: list[Path]) -> dict[Path, str]:
    """Name files by the words that they do not all share."""
    words = [re.findall(r"[^\W_]+", path.name) for path in paths]
    names = [
        "_".join(word for word in own if not all(word in other for other in words)) for own in words
    ]
    is_clear = all(names) and len(set(names)) == len(names)
    return dict(zip(paths, names if is_clear else ["_".join(own) for own in words], strict=True))


def _across_conditions(found: Survey) -> Iterator[str]:
    yield "method: c3d # modules of one data set, or across tissues or conditions"
    largest = max(found.genes, key=lambda table: len(found.samples[table]))
    # Counts beside their TPMs are one data set, and not two conditions.
    are_copies = largest in found.sheets and all(
        set(found.samples[table]) <= set(found.samples[largest]) for table in found.genes
    )
    tables = [largest] if are_copies else list(found.genes)
    found.unused += [table for table in found.genes if table not in tables]
    if len(tables) == 1:
        yield f"expression: {_text(tables[0])}"
    else:
        yield "conditions: # a table for each"
        yield from (f"  {_text(name)}: {_text(table)}" for table, name in _names(tables).items())
    if (
        len({found.sheets.get(table, [None])[0] for table in tables}) == 1
        and tables[0] in found.sheets
    ):
        yield from _sheet(found, tables[0], with_conditions=len(tables) == 1)
    else:
        yield (
            "# samples: samples.tsv # a row for each sample, with its condition, subject and traits"
        )
    yield (
        f"go: {_text(found.go[tables[0]])}"
        if tables[0] in found.go
        else "# go: human # or mouse, rat, fly, worm, ..., or a file of genes and GO terms"
    )


def _sheet(found: Survey, table: Path, *, with_conditions: bool) -> Iterator[str]:
    path, sheet = found.sheets[table]
    yield f"samples: {_text(path)}"
    rows = sheet.describe(pd.Index(found.samples[table]), "samples", Findings())
    covariates = choose_covariates(rows, None)
    columns = [name for name in rows if name not in (*ROLES, *covariates)]
    if with_conditions and "condition" not in rows:
        sizes = {
            name: rows[name].value_counts() for name in columns if rows[name].dtype.kind == "O"
        }
        groupings = [
            name
            for name, own in sizes.items()
            if 1 < len(own) <= MOST_CONDITIONS and own.min() > LEAST_REFINED_FREEDOM
        ]
        for name in groupings:
            yield (
                f"{'# ' * (len(groupings) > 1)}condition: {_text(name)} # compares "
                f"{', '.join(map(_text, sizes[name].index))}"
            )
    if "subject" not in rows:
        yield "# subject: COLUMN # if one individual gave several samples"
    yield (
        f"# covariates: [{', '.join(map(_text, covariates))}] # columns to regress out; the "
        "others are tested as traits"
    )


def _across_species(found: Survey) -> Iterator[str]:
    if not found.orthologs:
        raise InputError(
            f"The tables {', '.join(table.name for table in found.genes)} have different genes, "
            "and no other table pairs them. Add a table of orthologs, or use one kind of gene id "
            "in all."
        )
    yield "method: orthoclust # modules across species"
    yield "species:"
    for table, name in _names(list(found.genes)).items():
        lines = [f"expression: {_text(table)}"]
        if table in found.sheets:
            lines += _sheet(found, table, with_conditions=False)
        lines.append(
            f"go: {_text(found.go[table])}"
            if table in found.go
            else "# go: FILE # genes and their GO terms, or an organism such as mouse"
        )
        yield from (f"  {_text(name)}:", *(f"    {line}" for line in lines))
    yield f"orthologs: [{', '.join(map(_text, found.orthologs))}]"
    yield "# kappa: auto # chooses the pull between orthologs, which is otherwise 3"


def _single_cells(path: Path) -> Iterator[str]:
    from crossmod.read.single_cells import cell_columns

    columns = cell_columns(str(path))
    yield "method: c3d # cells are summed by sample and condition"
    yield f"expression: {_text(path)}"
    yield f"# Its cells have the columns {', '.join(map(_text, columns))}."
    for role, words in {
        "sample": "donor|patient|individual|subject|sample",
        "condition": r"cell.?type|cluster|annotation",
    }.items():
        named = [name for name in columns if re.search(words, name, re.IGNORECASE)]
        yield f"{role}: {_text(named[0])}" if named else f"# {role}: COLUMN"


def _annotation(found: Survey) -> Iterator[str]:
    if ".obo" in found.by_suffix:
        yield f"ontology: {_text(found.by_suffix['.obo'][0])}"
    if sets := found.by_suffix.get(".gmt"):
        yield "gene_sets:"
        yield from (f"  {_text(name)}: {_text(path)}" for path, name in _names(sets).items())
    else:
        yield "# gene_sets: {pathways: pathways.gmt}"
    yield (
        "# gene_map: genes.tsv # the measured ids in the first column, and names or other ids "
        "beside them"
    )
    yield "# transform: auto # or none, log2, log_cpm"
