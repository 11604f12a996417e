"""A study's results in plain sentences, computed from its tables."""

from typing import Any

import pandas as pd

from crossmod.report.wording import clipped, counted

MOST_LEADING = 5
# The columns of the table of modules that give a reason to look at one, and how each is said.
REASONS = {
    "name": "Its given name is {}.",
    "functions": "It is enriched for {}.",
    "traits": "It follows {}.",
    "level": "It is {}.",
    "preserved": "It is preserved in {}.",
    "parent": "It is a part of programme {}.",
    "batch": "It follows {}, which looks like a batch.",
    "hubs": "Its hubs are {}.",
}
KINDS = {
    "conserved": "conserved in {shared_by}",
    "specific": "not shown to be conserved",
    "common": "common to all conditions",
    "differential": "differential, and present in {conditions}",
    "undecided": "present in {conditions}, and not shown to differ",
}


def count_of_modules(
    summary: pd.DataFrame, genes_in_modules: int, genes: int, *, were_given: bool
) -> str:
    if summary.empty:
        return "No module was found: this method could tell no set of genes from chance here."
    digits = 0 if genes_in_modules >= genes / 100 else 1
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in summary["kind"].value_counts().items())
    sizes = (
        f"{summary['size'].min():,} to {summary['size'].max():,}"
        if summary["size"].nunique() > 1
        else f"{summary['size'].max():,}"
    )
    return (
        f"{'Tested' if were_given else 'Found'} {counted(len(summary), 'module')} of {sizes} "
        f"genes: {kinds}. {genes_in_modules / genes:.{digits}%} of the genes are in a module."
    )


def module_sentence(module: dict[Any, Any], groups: list[str]) -> str:
    """Describe a row of the table of modules."""
    known = {key: value for key, value in module.items() if isinstance(value, str) and value}
    places = {
        key: known.get(key, "no condition").replace(",", ", ")
        for key in ("shared_by", "conditions")
    }
    kind = KINDS[module["kind"]].format_map(places)
    if "shared_by" in module:
        kind += f" (q = {module['q_value']:.2g})" * (module["kind"] == "conserved")
        kind = (
            f" ({', '.join(f'{module[name]:,} of {name}' for name in groups if module[name])}), "
            f"{kind}"
        )
    else:
        kind = f", {kind}" * (len(groups) > 1)
    reasons = [
        said.format(known[key])
        for key, said in REASONS.items()
        if key in known and key not in groups
    ]
    return " ".join([f"{counted(module['size'], 'gene')}{kind}.", *reasons])


def leading_modules(modules: pd.DataFrame, first: list[int]) -> list[int]:
    """After those that a finding names, choose by the kinds of evidence, and then by size."""
    evidence = (
        modules.reindex(columns=["functions", "traits", "level", "preserved"]).notna().sum(axis=1)
    )
    evidence += (
        modules["kind"].isin(["conserved", "differential"])
        - 2 * modules.reindex(columns=["batch"])["batch"].notna()
    )
    evidence += 10 * modules["module"].isin(first)
    return modules["module"][
        evidence.sort_values(ascending=False, kind="stable").index[:MOST_LEADING]
    ].tolist()


def to_check(input_summary: pd.DataFrame) -> list[str]:
    """Say what reading guessed or dropped."""
    sources: dict[str, list[str]] = {}
    checked = input_summary[input_summary["check"]].fillna("")
    for source, finding, count, detail, _ in checked.itertuples(index=False):
        number = "" if finding.startswith(("transform", "no ", "a ", "does ")) else f"{count:,} "
        sources.setdefault(f"{number}{finding} ({clipped(detail, 160)}).", []).append(source)
    return [f"{', '.join(own)}: {said}" for said, own in sources.items()]
