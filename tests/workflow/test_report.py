"""report.html in Chromium, as a reader uses it."""

import io
import shutil
from urllib.parse import quote

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from running import run_workflow, table_of
from small_studies import CONDITIONS, species_study, write_study

MARKUP = "<b>$x$</b>"
DESKTOPS = [(1280, 800), (1440, 900), (1920, 1080)]
CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    for name, table in CONDITIONS.expression.items():
        table.rename(index={"gene00001": MARKUP}).to_csv(folder / f"{name}.tsv", sep="\t")
    files = {name: f"{name}.tsv" for name in CONDITIONS.expression}
    write_study(folder / "organs.yaml", {"method": "c3d", "conditions": files})
    species_study(folder)
    shown = ["--report", "snakemake.html", "--report-after-run"]
    run_workflow(folder, *shown, "--config", "studies=[organs.yaml,pets.yaml]")
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, folder):
    """Open a study's report at an address. No test may meet an error or a request."""
    page, faults = browser.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda own: own.url.startswith("http") and faults.append(own.url))

    def visit(study, address=""):
        page.goto(f"{(folder / 'results' / study / 'report.html').as_uri()}{address}")
        page.wait_for_selector(f'main[data-address="{address}"]')
        return page

    yield visit
    page.close()
    assert not faults


def test_findings_link_to_modules_and_genes_and_back_returns(visit):
    page = visit("pets")
    expect(page.locator("main")).to_contain_text("2 conserved")
    page.get_by_role("link", name="Module 1", exact=True).click()
    expect(page.locator("h1")).to_have_text("Module 1")
    expect(page.locator('[data-table="orthologs"] tbody tr')).to_have_count(15)
    link = page.locator('[data-table="members"] tbody a').first
    gene = link.inner_text()
    link.click()
    expect(page.locator("h1")).to_have_text(f"Gene {gene}")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Module 1")


def test_search_tells_members_from_other_genes_and_from_unmeasured_ones(visit):
    page = visit("organs")
    page.get_by_label("Find genes").fill("GENE00002, gene00500 nonesuch")
    page.keyboard.press("Enter")
    rows = page.locator('[data-table="genes"] tbody tr')
    expect(rows).to_contain_text(["in a module", "in no module"])
    expect(page.locator("p.error")).to_contain_text("nonesuch")


def test_markup_in_a_name_stays_text(visit):
    page = visit("organs", f"#/gene/{quote(MARKUP, safe='')}")
    expect(page.locator('[data-table="genes"] tbody a').first).to_have_text(MARKUP)
    assert page.locator("b").count() == visit("organs", "#/module/1").locator("b").count() == 0


@pytest.mark.parametrize(
    ("typed", "modules"),
    [("2", [2]), ("2-4", [2, 3, 4]), ("1,3", [1, 3]), (">=5", [5, 6]), ("2 or so", range(1, 7))],
)
def test_a_table_downloads_as_it_is_filtered(visit, typed, modules):
    table = visit("pets", "#/section/Modules").locator('[data-table="modules"]')
    table.get_by_label("Filter module").fill(typed)
    assert table.get_by_text("is not understood").count() == ("so" in typed)
    with table.page.expect_download() as download:
        table.get_by_role("button", name="Download").click()
    assert pd.read_csv(download.value.path(), sep="\t")["module"].tolist() == list(modules)


def test_the_copied_table_of_genes_holds_every_gene(visit, folder):
    page = visit("pets", "#/search/")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("rows copied")).to_be_visible()
    copied = pd.read_csv(io.StringIO(page.evaluate("navigator.clipboard.readText()")), sep="\t")
    assert set(copied["gene"]) == set(table_of(folder, "pets", "modules")["gene"])


@pytest.mark.parametrize("study", ["organs", "pets"])
def test_every_figure_is_whole_and_every_column_explained(visit, study):
    links = visit(study).locator("nav a").evaluate_all("links => links.map(link => link.hash)")
    figures = 0
    for address in [*links, "#/module/1"]:
        page = visit(study, address)
        assert all(page.locator("th small").all_inner_texts()), address
        for width, height in DESKTOPS:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            for figure in page.locator("figure img, .chart svg").all():
                figure.evaluate("async own => { await own.decode?.(); own.scrollIntoView() }")
                box, figures = figure.bounding_box(), figures + 1
                assert 220 <= box["x"] < box["x"] + box["width"] <= width
                assert -1 <= box["y"] < box["y"] + box["height"] <= height + 1
    assert figures >= 6 * len(DESKTOPS)


def test_snakemake_s_own_report_lists_ours(folder):
    assert "report.html" in (folder / "snakemake.html").read_text()
