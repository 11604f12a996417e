"""The public data that the calibration and the comparison of methods run on, logged and complete."""

import gzip
import io
import json
import subprocess
import warnings
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import rdata

from crossmod.expression.correlation import is_varying
from crossmod.expression.transforms import transform
from crossmod.store import read_tsv
from harness import ROOT, pinned


class Cohort(NamedTuple):
    """Genes by samples, and a row for each sample: sample, condition, subject, covariates."""

    expression: pd.DataFrame
    samples: pd.DataFrame

    def conditions(self) -> dict[str, pd.DataFrame]:
        by_condition = self.samples.groupby("condition", sort=False)["sample"]
        return {str(name): self.expression[own] for name, own in by_condition}

    def where(self, kept: pd.Series) -> "Cohort":
        return Cohort(self.expression[self.samples["sample"][kept]], self.samples[kept])


class SpeciesPair(NamedTuple):
    species: dict[str, Cohort]
    orthologs: pd.DataFrame


def prepared(dataset: str, table: str) -> pd.DataFrame:
    """Read a table that the workflow makes from pinned downloads."""
    path = f"resources/datasets/{dataset}/{table}.tsv"
    if not (ROOT / path).exists():
        subprocess.run([ROOT / "run", path, "--cores", "1"], cwd=ROOT, check=True)
    return read_tsv(ROOT / path)


def _matrix(dataset: str, table: str) -> pd.DataFrame:
    frame = prepared(dataset, table)
    return frame.drop_duplicates(frame.columns[0]).set_index(frame.columns[0]).astype(float)


def _logged(values: pd.DataFrame, scale: str) -> pd.DataFrame:
    logs = transform(values.to_numpy(dtype=float), scale)
    return pd.DataFrame(logs, values.index, values.columns)[is_varying(logs)]


def _cohort(expression: pd.DataFrame, subject: object = None, condition: object = "all") -> Cohort:
    names = expression.columns
    subjects = names if subject is None else np.asarray(subject)
    samples = pd.DataFrame({"sample": names, "condition": condition, "subject": subjects})
    return Cohort(expression, samples)


def _r_objects(name: str) -> dict:
    with warnings.catch_warnings(action="ignore"):
        return rdata.read_rda(pinned(name))


@cache
def ecoli() -> Cohort:
    """Replicates are nearly copies, so the project stands for the subject."""
    expression = pd.read_csv(pinned("ecoli_expression"), index_col=0)
    projects = pd.read_csv(pinned("ecoli_samples"), index_col=0)["project"]
    return _cohort(expression, projects[expression.columns])


@cache
def _saureus_table(name: str) -> pd.DataFrame:
    with gzip.open(pinned("saureus_compendium")) as file:
        return pd.read_json(io.StringIO(json.load(file)[name]))


def saureus() -> Cohort:
    expression = _logged(_saureus_table("X"), "none")
    return _cohort(expression, _saureus_table("sample_table")["project"][expression.columns])


def regulons(species: str) -> pd.DataFrame:
    """Rows of regulator and gene_id."""
    table = pd.read_csv(pinned("ecoli_regulons")) if species == "ecoli" else _saureus_table("trn")
    return table[["regulator", "gene_id"]].dropna().drop_duplicates()


def bacteria() -> SpeciesPair:
    hits = pd.read_csv(pinned("ecoli_saureus_orthologs"))
    orthologs = pd.DataFrame({"ecoli": hits["gene"], "saureus": hits["subject"]})
    return SpeciesPair({"ecoli": ecoli(), "saureus": saureus()}, orthologs)


@cache
def worm_and_fly() -> SpeciesPair:
    species = {n: _cohort(_logged(_matrix("modencode", n), "log2")) for n in ("worm", "fly")}
    return SpeciesPair(species, prepared("worm_fly", "orthologs"))


@cache
def authors_networks() -> dict[str, pd.DataFrame]:
    return {name: prepared("worm_fly", f"{name}_network") for name in ("worm", "fly")}


@cache
def human_and_chimpanzee() -> SpeciesPair:
    counts = pd.read_csv(pinned("human_chimp_endoderm"), sep="\t")
    sheet = pd.read_csv(pinned("human_chimp_samples"))
    species = {}
    for name in ("human", "chimp"):
        own = (sheet["Species"] == name).to_numpy()
        lines = sheet["Individual"][own].astype(str)
        species[name] = _cohort(_logged(counts.loc[:, own], "log_cpm"), lines)
    return SpeciesPair(species, pd.DataFrame({"human": counts.index, "chimp": counts.index}))


@cache
def tcga(cancer: str) -> Cohort:
    """Tumour and normal tissue of each patient; `cancer` is brca, luad or lusc."""
    (stored,) = _r_objects(f"tcga_{cancer}").values()
    expression = _logged(stored.to_pandas().dropna(), "none")
    barcodes = expression.columns.str
    return _cohort(expression, barcodes[:12], np.where(barcodes[13:15] == "01", "tumour", "normal"))


def tumours(cancer: str) -> Cohort:
    return tcga(cancer).where(tcga(cancer).samples["condition"] == "tumour")


@cache
def mouse_liver() -> Cohort:
    female, male = (own["data"].T.astype(float) for own in _r_objects("mouse_liver")["multiExpr"])
    filled = [own.T.fillna(own.mean(axis=1)).T for own in (female, male)]
    sexes = ["female"] * female.shape[1] + ["male"] * male.shape[1]
    return _cohort(_logged(pd.concat(filled, axis=1).dropna(), "none"), condition=sexes)


@cache
def human_brain() -> Cohort:
    expression, samples = _matrix("voineagu", "expression"), prepared("voineagu", "samples")
    return Cohort(expression.dropna(), samples.rename(columns={"diagnosis": "covariate_diagnosis"}))


@cache
def rat_tissues() -> Cohort:
    samples = prepared("motrpac", "samples").rename(columns={"training": "covariate_training"})
    return Cohort(_logged(_matrix("motrpac", "counts"), "log_cpm"), samples)


def wasp_counts() -> Cohort:
    """Raw counts, with many barely seen genes."""
    counts = pd.read_csv(pinned("wasp_counts"), sep=" ")
    tissues = pd.read_csv(pinned("wasp_samples"), sep=" ", index_col="name")["tissue"]
    return _cohort(counts, condition=tissues[counts.columns].to_numpy())
