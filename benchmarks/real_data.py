"""The public data of the calibration and the comparison of methods, logged and complete."""

import gzip
import io
import json
import subprocess
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmod.expression.correlation import is_varying
from crossmod.expression.covariates import adjust, choose_covariates
from crossmod.expression.transforms import transform
from crossmod.papers.data.rdata import read_rda
from crossmod.store import read_tsv
from harness import ROOT, pinned


class Cohort(NamedTuple):
    """Genes by samples, and a row for each sample: sample, condition, subject, covariates."""

    expression: pd.DataFrame
    samples: pd.DataFrame

    def conditions(self) -> dict[str, pd.DataFrame]:
        by_condition = self.samples.groupby("condition", sort=False)["sample"]
        return {str(name): self.expression[own] for name, own in by_condition}

    def adjusted(self) -> dict[str, pd.DataFrame]:
        """Give the conditions with their covariates regressed out."""
        covariates = choose_covariates(self.samples, None)
        sheets = self.samples.groupby("condition")
        return {
            name: pd.DataFrame(
                adjust(own.to_numpy(), sheets.get_group(name)[covariates]), own.index, own.columns
            )
            for name, own in self.conditions().items()
        }

    def halves(self, seed: int = 0) -> tuple["Cohort", "Cohort"]:
        subjects = np.random.default_rng(seed).permutation(
            self.samples["subject"].unique().tolist()
        )
        in_first = self.samples["subject"].isin(subjects[::2])
        return self.where(in_first), self.where(~in_first)

    def most_varying(self, count: int) -> "Cohort":
        spread = sum(own.var(axis=1).rank() for own in self.conditions().values())
        return self._replace(
            expression=self.expression.loc[spread.nlargest(count).index.sort_values()]
        )

    def where(self, kept: pd.Series) -> "Cohort":
        return Cohort(self.expression[self.samples["sample"][kept]], self.samples[kept])


class SpeciesPair(NamedTuple):
    species: dict[str, Cohort]
    orthologs: pd.DataFrame


def prepared_path(dataset: str, table: str) -> str:
    """Give the path of a table that the workflow makes from pinned downloads."""
    path = f"resources/datasets/{dataset}/{table}.tsv"
    if not (ROOT / path).exists():
        subprocess.run([ROOT / "run", path], cwd=ROOT, check=True, stderr=subprocess.DEVNULL)
    return str(ROOT / path)


def prepared(dataset: str, table: str) -> pd.DataFrame:
    return read_tsv(prepared_path(dataset, table))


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
    species = {
        name: _cohort(
            _logged(_matrix("human_chimp", name), "log_cpm"),
            prepared("human_chimp", f"{name}_samples")["subject"],
        )
        for name in ("human", "chimp")
    }
    return SpeciesPair(species, prepared("human_chimp", "orthologs"))


@cache
def tcga(cancer: str) -> Cohort:
    """Tumour and normal tissue of each patient; `cancer` is brca, luad or lusc."""
    stored = read_rda(pinned(f"tcga_{cancer}"))
    expression = _logged(stored.to_pandas().dropna(), "none")
    barcodes = expression.columns.str
    return _cohort(expression, barcodes[:12], np.where(barcodes[13:15] == "01", "tumour", "normal"))


def tumours(cancer: str) -> Cohort:
    return tcga(cancer).where(tcga(cancer).samples["condition"] == "tumour")


@cache
def mouse_liver() -> Cohort:
    expression = _matrix("mouse_liver", "expression")
    expression = expression.T.fillna(expression.mean(axis=1)).T.dropna()
    sexes = prepared("mouse_liver", "samples").set_index("sample")["condition"]
    return _cohort(_logged(expression, "none"), condition=sexes[expression.columns].to_numpy())


def tutorial_modules() -> pd.DataFrame:
    """The modules that WGCNA's tutorial finds in the female livers."""
    colours = prepared("mouse_liver", "wgcna_modules").query("moduleColor != 'grey'")
    colours = colours[colours["gene"].isin(mouse_liver().expression.index)]
    return colours.assign(module=pd.factorize(colours["moduleColor"])[0] + 1)[["module", "gene"]]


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
