"""Gather a study's report from the declarations of its analyses and from what they found."""

import io
import re
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from crossmod.analyses.declaration import Analysis, analyses_of, table_path
from crossmod.analyses.jobs import jobs_of, notes_path
from crossmod.analyses.report_tables import (
    OF_CONDITION_MODULES,
    OF_SPECIES_MODULES,
    Notes,
    best_traits,
    evidence_by_condition,
    table_of_genes,
    table_of_modules,
)
from crossmod.defaults import Options
from crossmod.home import PACKAGE
from crossmod.model import Dataset
from crossmod.report.findings import count_of_modules, leading_modules, module_sentence, to_check
from crossmod.report.methods import data_methods, references_in, software_versions, what_went_in
from crossmod.report.page import Block, Report
from crossmod.store import load, read_tsv, write_tsv

FIRST_SECTIONS = ["Findings", "Modules", "Expression", "Traits", "Function"]
# Charts show these in a module's view.
DRAWN = {"eigengenes", "module_scores"}


def study_report(name: str, study: Options, folder: Path) -> Report:
    dataset: Dataset = load(folder / "work/dataset.pickle")
    analyses = analyses_of(study)
    notes: Notes = {
        key: own
        for job in jobs_of(study)
        for key, own in load(folder / notes_path(job.name)).items()
    }
    notes = {key: notes[key] for key in analyses}
    members, summary = (
        read_tsv(folder / table_path(table)) for table in ("modules", "module_summary")
    )
    members = members[members["module"] > 0]
    modules = table_of_modules(summary, notes, dataset)
    sentences = {
        row["module"]: module_sentence(row, dataset.groups) for row in modules.to_dict("records")
    }

    report = Report(name, {title: [] for title in FIRST_SECTIONS})
    meanings = {
        column: meaning
        for own in analyses.values()
        for table in own.tables.values()
        for column, meaning in (table.columns or {}).items()
        if any(column in found.get("by_module", ()) for found in notes.values())
    }
    meanings |= (
        dict.fromkeys(dataset.groups, "Its genes of this species.") | OF_SPECIES_MODULES
        if dataset.across_species
        else OF_CONDITION_MODULES
    )
    report.sections["Modules"].append(
        _add(
            report,
            "modules",
            modules,
            "Modules",
            "",
            {"name": "The name that it was given."} | meanings,
        )
        | {"titled": False}
    )
    _add(
        report,
        "members",
        members,
        "Genes",
        "The module's members.",
        {"q_value": "The false discovery rate at which the gene is a member."},
    )
    _add(report, "genes", table_of_genes(dataset, members))
    of_modules, of_genes = _add_analyses(report, analyses, study, folder)
    first = [table for table in ("enrichment",) if table in of_modules]
    if not dataset.across_species and len(dataset.groups) > 1:
        _add(
            report,
            "evidence",
            evidence_by_condition(summary, dataset.groups),
            "Evidence in each condition",
            "Whether the module's genes are more co-expressed than random ones.",
        )
        first.insert(0, "evidence")
    _add_inputs(report, study, dataset, folder)
    _add_methods(
        report,
        study,
        dataset,
        [notes[key].get("methods", own.methods) for key, own in analyses.items()],
    )

    genes = sum(len(genome.genes) for genome in dataset.genomes.values())
    in_modules = len(
        members.drop_duplicates([key for key in ("species", "gene") if key in members])
    )
    found = [
        what_went_in(dataset),
        count_of_modules(summary, in_modules, genes, were_given="modules" in study),
    ]
    found += [
        sentence for own in notes.values() for sentence in own.get("findings", []) if len(summary)
    ]
    warnings = [sentence for own in notes.values() for sentence in own.get("warnings", [])]
    warnings += to_check(read_tsv(folder / "input_summary.tsv"))
    named = [
        int(number) for sentence in found for number in re.findall(r"\bmodule (\d+),", sentence)
    ]
    leading = [
        f"Module {module}: {sentences[module]}" for module in leading_modules(modules, named)
    ]
    report.summary = {"study": name, "findings": found, "leading": leading, "warnings": warnings}
    _add_findings(report, study)
    report.study = {
        "acrossSpecies": dataset.across_species,
        "sentences": sentences,
        "profiles": next(
            (table for table in ("module_scores", "eigengenes") if table in report.tables), None
        ),
        "bestTraits": best_traits(folder, dataset) if "module_traits" in report.tables else {},
        "ofModulesFirst": first,
        "ofModules": ["members", *(table for table in of_modules if table not in first)],
        "ofGenes": of_genes,
    }
    report.sections = {title: blocks for title, blocks in report.sections.items() if blocks}
    return report


def _add(
    report: Report,
    name: str,
    table: pd.DataFrame | Path,
    title: str = "",
    caption: str = "",
    meanings: Any = None,
    otherwise: str = "",
) -> Block:
    if isinstance(table, Path):
        content = table.read_bytes()
    else:
        write_tsv(table, buffer := io.BytesIO())
        content = buffer.getvalue()
    known = _glossary() | dict(meanings or {})
    columns = content[: content.find(b"\n")].decode().split("\t")
    explained = {
        column: known.get(column)
        or known.get(column.removesuffix("_a").removesuffix("_b"), otherwise)
        for column in columns
    }
    return report.table(
        name,
        content,
        title,
        caption.replace("`", ""),
        {column: text.replace("`", "") for column, text in explained.items()},
    )


@cache
def _glossary() -> dict[str, str]:
    return yaml.load((PACKAGE / "report/glossary.yaml").read_bytes(), yaml.CSafeLoader)


def _add_analyses(
    report: Report, analyses: dict[str, Analysis], study: Options, folder: Path
) -> tuple[list[str], list[str]]:
    """Fill the sections. Give the tables that have rows about modules, and those about genes."""
    shown = []
    for own in analyses.values():
        section = report.sections.setdefault(own.title, [])
        for name in own.figures_of(study):
            section.append(
                report.figure(name, folder / f"figures/{name}.png", *own.figures[name][:2])
            )
        for name in own.tables_of(study):
            # Without a sheet, say, a section of traits would hold one empty table.
            is_idle = not section and (folder / table_path(name)).read_bytes().count(b"\n") < 2
            if (table := own.tables[name]).columns is not None and not is_idle:
                section.append(
                    _add(
                        report,
                        name,
                        folder / table_path(name),
                        *table[:3],
                        otherwise=table.columns.get("", ""),
                    )
                )
                shown.append(name)
    for name in ("page_nodes", "page_edges"):
        _add(report, name, folder / table_path(name))
    for title, blocks in report.sections.items():
        # Figures first, but for the table of modules.
        blocks[title == "Modules" :] = sorted(
            blocks[title == "Modules" :], key=lambda block: "table" in block
        )
    about = [
        [
            name
            for name in shown
            if name not in DRAWN and report.tables[name]["columns"].keys() & {key, f"{key}_a"}
        ]
        for key in ("module", "gene")
    ]
    return about[0], about[1]


def _add_findings(report: Report, study: Options) -> None:
    summary, opening = report.summary, report.sections["Findings"]
    opening += [
        {"text": text}
        for text in (
            study.get("description"),
            "The data are simulated." * (study.get("data") == "simulated"),
        )
        if text
    ]
    opening.append({"list": summary["findings"]})
    if summary["leading"]:
        opening += [{"heading": "Leading modules"}, {"list": summary["leading"]}]
    if summary["warnings"]:
        opening += [
            {"heading": "To check"},
            {"list": [own.replace("`", "") for own in summary["warnings"]], "look": "check"},
        ]
    if summary["leading"] and not study.has("go", "gene_sets"):
        opening.append(
            {
                "text": (
                    "No gene sets were given, so the modules' functions were not tested. Add go "
                    "or gene_sets to the study file for that."
                )
            }
        )


def _add_inputs(report: Report, study: Options, dataset: Dataset, folder: Path) -> None:
    # Folders would tell a reader about the machine, and nothing about the study.
    provenance = read_tsv(folder / table_path("provenance"))
    names = {path: Path(path).name for path in provenance["file"]}
    flat = pd.json_normalize(study, sep=": ").iloc[0]
    values = [
        ", ".join(
            names.get(str(item), str(item)) for item in (own if isinstance(own, list) else [own])
        )
        for own in flat
    ]
    report.sections["Inputs"] = [
        _add(
            report,
            "input_summary",
            folder / "input_summary.tsv",
            "What was read",
            "All that was read, changed and dropped.",
        ),
        _add(
            report,
            "provenance",
            provenance.assign(file=provenance["file"].map(names)),
            "Files",
            "The files that the study was run on.",
        ),
        _add(
            report,
            "settings",
            pd.DataFrame({"setting": flat.index, "value": values}),
            "Settings",
            "The study file, with its defaults.",
        ),
    ]
    if dataset.scales:
        report.sections["Inputs"].insert(
            1,
            _add(
                report,
                "samples",
                folder / table_path("samples"),
                "Samples",
                "The samples that were used.",
                otherwise="From the sample sheet.",
            ),
        )


def _add_methods(report: Report, study: Options, dataset: Dataset, sentences: list[str]) -> None:
    sentences = list(dict.fromkeys(filter(None, sentences)))
    paragraphs = [" ".join(data_methods(study, dataset)), " ".join(sentences)]
    versions = pd.DataFrame(software_versions().items(), columns=["software", "version"])
    report.sections["Methods"] = [
        *({"text": paragraph} for paragraph in paragraphs),
        {"heading": "References"},
        {"references": references_in(paragraphs)},
        _add(report, "software", versions, "Software"),
    ]
