"""The scorecard, as tables and as a report with each figure beside the claims that it bears on."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crossmod.analyses.declaration import declarations
from crossmod.papers.design import ARCHIVE_STUDIES, SIMULATION_FIGURES, claims, paper_figures
from crossmod.papers.scorecard import COLUMNS, as_markdown, score_claims
from crossmod.report.page import Report, write_page
from crossmod.store import read_tsv, write_tsv

PAPERS = {"orthoclust": "OrthoClust", "c3d": "C3D"}
MEANINGS = {
    "paper": "OrthoClust is Yan et al. 2014, and C3D is Xiao et al. 2014.",
    "figure": "The paper's figure or section.",
    "claim": "What is compared.",
    "published": "The paper's value.",
    "ours": "This run's value.",
    "tolerance": "How far they may differ.",
    "data": "The authors' own, a stand-in, or simulated.",
    "verdict": "Whether the claim is reproduced.",
    "reason": "The likely reason, where it is not.",
}
MODULE_PAGE = (
    "The page of the module with the best term on this figure's subject: its networks, and its "
    "enriched gene sets."
)
STAND_IN = "Stand-in data ({study}), and not the paper's own, which the `archives` target fetches."


class Numbered(NamedTuple):
    name: str
    source: str  # in the results, without .png or .pdf
    caption: str
    is_stand_in: bool


def run(inputs: list[str], outputs: list[str]) -> None:
    table, markdown, page, index = map(Path, outputs)
    results = table.parent
    given = {
        Path(path).relative_to(results).as_posix()
        for path in inputs
        if Path(path).is_relative_to(results)
    }
    listed = pd.DataFrame(claims())
    scored = score_claims(
        listed, {path: read_tsv(results / path) for path in given & set(listed["table"])}
    )
    scored[COLUMNS].to_csv(table, sep="\t", index=False)
    markdown.write_text(as_markdown(scored), encoding="utf-8")
    figures = [found for name in paper_figures() if (found := _choose(name, results, given))]
    for name in paper_figures():
        for path in index.parent.glob(f"{name}*.p[nd][gf]"):
            if path.stem in (name, f"{name}_stand_in"):
                path.unlink()
    for figure in figures:
        for suffix in (".png", ".pdf"):
            shutil.copyfile(
                f"{results / figure.source}{suffix}",
                index.with_name(figure.name + "_stand_in" * figure.is_stand_in + suffix),
            )
    write_tsv(pd.DataFrame(figures, columns=["figure", "source", "caption", "stand_in"]), index)
    write_page(_report(scored, figures, results), page)


def _choose(name: str, results: Path, given: set[str]) -> Numbered | None:
    captions = {
        figure: result.caption
        for own in declarations().values()
        for figure, result in own.figures.items()
    }
    captions |= {figure: caption for figure, (_, caption) in SIMULATION_FIGURES.items()}
    sources = paper_figures()[name]
    for source, _, subject in (own.partition("#") for own in sources):
        study, caption = Path(source).parts[0], captions.get(Path(source).name, MODULE_PAGE)
        if (f"{source}/index.tsv" if subject else f"{source}.png") not in given:
            continue
        if subject:
            terms = read_tsv(results / study / "tables/enrichment.tsv").sort_values(
                "p_value", kind="stable"
            )
            terms = terms[
                terms["module"].isin(read_tsv(results / source / "index.tsv")["module"])
                & terms["collection"].str.startswith("go")
            ]
            if (modules := terms["module"][terms["name"].str.contains(subject, case=False)]).empty:
                continue
            source += f"/module_{modules.iloc[0]}"
        is_stand_in = len(sources) > 1 and study not in ARCHIVE_STUDIES
        return Numbered(
            name,
            source,
            f"{STAND_IN.format(study=study).replace('`', '')} {caption}"
            if is_stand_in
            else f"{caption} From {study}.",
            is_stand_in,
        )
    return None


def _report(scored: pd.DataFrame, figures: list[Numbered], results: Path) -> Report:
    report = Report("papers")
    scored = scored.assign(
        reason=scored["reason"].where(scored["verdict"].isin(["differs", "not comparable"]), "")
    )
    table = report.table(
        "scorecard",
        scored[list(MEANINGS)].to_csv(sep="\t", index=False).encode(),
        "Every claim",
        "Each published claim beside our value.",
        MEANINGS,
    )
    counts = [
        f"{paper}: "
        + ", ".join(
            f"{count} {verdict}" for verdict, count in own["verdict"].value_counts().items()
        )
        + "."
        for paper, own in scored.groupby("paper", sort=False)
    ]
    report.sections["Scorecard"] = [{"list": counts}, table]
    for figure in figures:
        paper, *numbers = figure.name.split("_")
        title = f"Figure {' and '.join(numbers)}" + ", from stand-in data" * figure.is_stand_in
        # A claim about Figure 5A bears on Figure 5, and one about Figure 3B not on Figure 3A.
        bears = scored["figure"].map(
            lambda own, numbers=numbers: any(
                re.fullmatch(f"{number}[A-Z]?", part)
                for part in own.split(", ")
                for number in numbers
            )
        )
        rows = scored.index[bears & (scored["paper"] == PAPERS[paper])].tolist()
        section = report.sections.setdefault(PAPERS[paper], [])
        section.append(
            report.figure(figure.name, results / f"{figure.source}.png", title, figure.caption)
        )
        if rows:
            section.append(table | {"rows": rows, "hidden": ["paper"]})
    return report
