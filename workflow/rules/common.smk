# Reads and checks the study files, and holds the helpers that every stage uses.

import os
import re
import sys
from pathlib import Path

import yaml

# The package beside the scripts wins over an installed one, here and in the jobs.
CODE = str(Path(workflow.snakefile).parents[1].joinpath("scripts"))
sys.path.insert(0, CODE)
os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [CODE, os.getenv("PYTHONPATH")])))

from crossmod.errors import InputError
from crossmod.home import ROOT
from crossmod.study.catalog import read_config, read_studies
from crossmod.study.code import fingerprint, module_path, tables_drawn_by
from crossmod.study.sources import load_sources, pinned_path

RESOURCES = workflow.pathvars.get("resources")
SOURCES = load_sources()
try:
    if not config.get("studies"):
        config.update(yaml.safe_load(ROOT.joinpath("config", "config.yaml").read_bytes()))
    CONFIG = read_config(config)
    STUDIES, ASKED = read_studies(
        CONFIG["studies"], [Path.cwd(), Path(workflow.workdir_init)], RESOURCES
    )
except InputError as error:
    sys.exit(f"crossmod cannot start:\n{error}")


include: "requests.smk"


wildcard_constraints:
    study="|".join(map(re.escape, STUDIES)),


def study_of(wildcards):
    return STUDIES[wildcards.study].settings


def settings(*keys):
    """Hand a job just these settings of its study, so that others can change without a rerun."""
    return lambda wildcards: {k: v for k, v in study_of(wildcards).items() if k in keys}


def code(script, *modules):
    """Fingerprint the package code that a script uses, so that a fix reruns what it affects."""
    return fingerprint(ROOT.joinpath("workflow", "scripts", script), *map(module_path, modules))


def pinned(name):
    return pinned_path(name, RESOURCES)


def pinned_files(*names):
    return {name: pinned(name) for name in names}


def dataset_tables(dataset, *tables):
    return {table: f"{RESOURCES}/datasets/{dataset}/{table}.tsv" for table in tables}


def studies_by(method):
    names = [name for name, study in STUDIES.items() if study.settings["method"] == method]
    return "|".join(map(re.escape, names))


def condition_files(wildcards):
    study = study_of(wildcards)
    single = [study[key] for key in ("expression", "samples", "gene_ids") if key in study]
    return [*study.get("conditions", {}).values(), *single]


def input_settings(wildcards):
    """All but the settings of the searches, which cannot change what is read."""
    searches = ["runs", "runs_per_job", "kappa", "seed", "optimizer", "effort", "threshold"]
    searches += ["kappas", "max_size", "min_size", "cohesion", "sweeps"]
    searches += ["robustness_runs", "reference_sweeps"]
    return {k: v for k, v in study_of(wildcards).items() if k not in searches}


def adjusted_matrices(wildcards):
    name = "adjusted" if "samples" in study_of(wildcards) else "conditions"
    return f"<results>/{wildcards.study}/work/{name}.npz"
