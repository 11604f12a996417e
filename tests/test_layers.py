"""Data flows one way through the package's folders."""

import re
import subprocess
import sys

import pytest

from crossmod.home import PACKAGE

METHODS = "coexpression orthoclust c3d baselines"
MAY_IMPORT = {
    "stats": "",
    "study": "",
    "simulation": "",
    "coexpression": "",
    "report": "",
    "expression": "stats",
    "baselines": "expression",
    "orthoclust": "stats expression coexpression",
    "c3d": "stats expression coexpression",
    "sets": f"stats expression {METHODS}",
    "read": "expression sets",
    "archives": "expression read",
    "drafting": "expression read",
    "analyses": f"stats expression sets read report {METHODS}",
    "papers": f"stats expression simulation read archives analyses report {METHODS}",
}
FOLDERS = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}


@pytest.mark.parametrize("folder", sorted(FOLDERS))
def test_a_folder_imports_only_what_it_may(folder):
    source = "\n".join(path.read_text() for path in (PACKAGE / folder).rglob("*.py"))
    imported = set(re.findall(r"(?m)^ *(?:from|import) crossmod\.(\w+)", source)) & FOLDERS
    assert imported <= {folder, *MAY_IMPORT[folder].split()}


def test_an_annealing_job_does_without_pandas():
    program = (
        "import sys, crossmod.orthoclust.settings, crossmod.analyses.batches; print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], cwd=PACKAGE.parent, text=True
    ).split()
    assert "numba" in loaded
    assert not {"pandas", "matplotlib", "scipy.stats"} & set(loaded)
