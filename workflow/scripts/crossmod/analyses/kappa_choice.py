"""The coupling that `kappa: auto` stands for."""

from typing import Any

from crossmod.analyses.declaration import Analysis, Result, held_out
from crossmod.analyses.inputs import Inputs
from crossmod.orthoclust.coupling import score_kappas

ANALYSIS = Analysis(
    "Checks",
    when=lambda study: study.get("kappa") == "auto" and "modules" not in study,
    of_modules=False,
    alone=True,
    needs=["kappa_scan"],
    settings=["kappas"],
    runs=lambda study: {str(kappa): held_out(kappa=kappa) for kappa in study["kappas"]},
    tables={
        "kappa_choice": Result(
            "Choice of κ",
            "How well each coupling predicts orthologs that were hidden from the search.",
            {
                "kappa": "The pull between orthologs.",
                "agreement": "The share of hidden pairs whose genes were put together.",
                "chance": "That share for random pairs.",
                "chosen": "Whether the modules were found at this κ.",
            },
        )
    },
)


def run(inputs: Inputs) -> dict[str, Any]:
    study = inputs.study
    labels = (inputs.runs(str(kappa)).labels for kappa in study["kappas"])
    scores = score_kappas(inputs.graph, study["kappas"], labels, study["seed"])
    rule = "the weakest that predicted hidden orthologs nine tenths as well as the best"
    peaks = inputs.table("kappa_scan").query("peak and group == 'all evidence'")
    if study["mode"] == "paper" and len(peaks):
        scores["chosen"] = scores["kappa"] == peaks["kappa"].iloc[0]
        rule = (
            "the one of highest Gene Ontology modularity, so Gene Ontology is no independent "
            "check of the modules"
        )
    return {
        "kappa_choice": scores,
        "methods": f"Of {', '.join(map(str, study['kappas']))}, κ was {rule}.",
    }
