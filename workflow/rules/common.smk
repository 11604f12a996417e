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

from crossmod.errors import REFUSAL, InputError
from crossmod.fingerprint import fingerprint, module_path
from crossmod.home import ROOT
from crossmod.study.catalog import read_config, read_studies
from crossmod.study.sources import load_sources, pinned_path

RESOURCES, RESULTS = workflow.pathvars.get("resources"), workflow.pathvars.get("results")
# The default target needs only the studies that were asked for. Any other may be the papers'.
PLAN = workflow.dag_settings
WITH_PAPERS = PLAN is None or bool(PLAN.target_jobs or set(PLAN.targets) - {"all", "default"})

try:
    if not config.get("studies"):
        config.update(yaml.safe_load(ROOT.joinpath("config", "config.yaml").read_bytes()))
    CONFIG = read_config(config)
    FOLDERS = [Path.cwd(), Path(workflow.workdir_init)]
    STUDIES, ASKED = read_studies(CONFIG["studies"], FOLDERS, RESOURCES, with_included=WITH_PAPERS)
except InputError as error:
    sys.exit(f"\n{REFUSAL}\n{error}\n\n")


include: "requests.smk"


wildcard_constraints:
    study="|".join(map(re.escape, STUDIES)),


def study_of(wildcards):
    return STUDIES[wildcards.study].settings


def code(script, *modules):
    """Fingerprint the package code that a script uses, so that a fix reruns what it affects."""
    paths = ROOT.joinpath("workflow", "scripts", script), *map(module_path, modules)
    return lambda wildcards: fingerprint(*paths)


def pinned(name):
    return pinned_path(name, RESOURCES)


def result_files(name, paths):
    # Snakemake would take braces in a study's name for wildcards, and so they are refused.
    return [f"<results>/{name}/{path}" for path in paths]


def reports_of(names):
    return [f"<results>/{name}/report.html" for name in names]
