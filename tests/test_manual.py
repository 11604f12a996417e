"""The manual's Python runs, its links lead somewhere, and it explains every study key."""

import re
import shutil

import pytest
import yaml

from running import ROOT, SNAKEMAKE, run_workflow, table_of
from small_studies import conditions_study

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "config/README.md"]


def python_of(page):
    return re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", own).lower().replace(" ", "-") for own in headings]


def test_every_study_key_is_explained():
    schema = yaml.safe_load((ROOT / "workflow/schemas/study.schema.yaml").read_text())["$defs"]
    keys = {*schema["c3d"]["properties"], *schema["orthoclust"]["properties"]} - {"species"}
    assert keys <= set(re.findall(r"`(\w+)`", (ROOT / "config/README.md").read_text()))


def test_the_api_example_finds_its_module():
    exec(python_of("api.md"), names := {})
    assert names["found"].summary["kind"].tolist() == ["common"]


def test_one_file_adds_an_analysis(tmp_path):
    for name in ("workflow", "config", "envs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copytree(
        ROOT / "resources",
        tmp_path / "resources",
        ignore=lambda _, names: [name for name in names if "." not in name],
    )
    (tmp_path / "workflow/scripts/crossmod/analyses/spread.py").write_text(
        python_of("architecture.md")
    )
    command = [*SNAKEMAKE[:-1], tmp_path / "workflow/Snakefile"]
    run_workflow(tmp_path, "--config", f"studies={conditions_study(tmp_path)}", command=command)
    assert 3 < table_of(tmp_path, "organs", "spread")["spread"].item() < 7
    assert "spread is the range" in (tmp_path / "results/organs/report.html").read_text()
