import pytest

from crossmod.errors import InputError
from crossmod.study.catalog import INCLUDED, read_config, read_studies
from crossmod.study.files import read_study

SPECIES = """method: orthoclust
species:
  worm: {expression: a.tsv}
  fly: {network: b.tsv}
orthologs: [a.tsv]
"""


@pytest.fixture
def study(tmp_path):
    for name in ("a.tsv", "b.tsv", "x.tsv", "y.tsv"):
        (tmp_path / name).touch()

    def write_and_read(text, encoding="utf-8"):
        (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
        return read_study(tmp_path / "mine.yaml")

    return write_and_read


def test_defaults_are_filled_and_paths_start_at_the_file(study, tmp_path):
    read = study(SPECIES)
    assert read.name == "mine"
    assert (read.settings["kappa"], read.settings["optimizer"]) == (3, "multilevel")
    assert read.files == [str(tmp_path / "a.tsv"), str(tmp_path / "b.tsv")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SPECIES, "utf-8-sig"),
        (SPECIES, "utf-16"),
        (SPECIES.replace("\n", "\r\n") + "# Müller's", "cp1252"),
        (SPECIES.replace("method: orthoclust", "Method: OrthoClust"), "utf-8"),
        (SPECIES.replace("[a.tsv]", "a.tsv") + 'kappa: "3.0"\nsigned: Yes\nseed:\n', "utf-8"),
    ],
)
def test_other_ways_to_type_it_mean_the_same(study, text, encoding):
    assert study(text, encoding) == study(SPECIES)


def test_names_stay_text(study):
    read = study("method: c3d\nconditions: {no: a.tsv, 007: b.tsv, 1e5: x.tsv, null: y.tsv}")
    assert list(read.settings["conditions"]) == ["no", "007", "1e5", "null"]


def test_names_keep_their_case_and_script(study):
    read = study("method: c3d\nconditions: {a: a.tsv, A: b.tsv, 肝: x.tsv}")
    assert list(read.settings["conditions"]) == ["a", "A", "肝"]


def test_all_problems_come_at_once_with_suggestions(study):
    text = SPECIES.replace("network: b", "netwrok: b").replace("[a.tsv]", "[c.tsv]")
    with pytest.raises(InputError) as raised:
        study(text + "kapa: 2\nruns: 0\noptimizer: heatbath\n")
    for part in [
        "unknown key 'kapa'. Did you mean 'kappa'?",
        "species: fly: unknown key 'netwrok'. Did you mean 'network'?",
        "runs: 0 is less than the minimum of 1",
        "Did you mean 'heat_bath'?",
        "there is no file",
    ]:
        assert part in str(raised.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a line `method"),
        ("metod: c3d", "Did you mean 'method'"),
        ("method: c3", "Did you mean 'c3d'"),
        ("method: c3d\n\tmode: paper", "line 2"),
        ("method: c3d\nconditions: {a: a.tsv, a: b.tsv}", "'a' is given twice"),
        (SPECIES + "seed: 1\nSeed: 2", "'seed' is given twice, the second time as 'Seed'"),
        (SPECIES.replace("network", "Network: a.tsv, NETWORK"), "'Network' is given twice"),
        (SPECIES.replace("fly", "kind"), "'kind' is a column of the module summary"),
        (SPECIES + "modules: a.tsv\nanalyses: [signs]", "which `modules` skips"),
        ("method: c3d", "give either `conditions`"),
        (SPECIES + "kappa: 1,5", "kappa: "),
    ],
)
def test_a_mistake_is_named(study, text, cause):
    with pytest.raises(InputError, match=cause):
        study(text)


def test_included_studies_are_valid_and_can_be_asked_for_by_name(tmp_path):
    studies, asked = read_studies(["worm_fly"], [tmp_path], "resources")
    assert asked == list(studies) == ["worm_fly"]
    studies, _ = read_studies([], [tmp_path], "resources", with_included=True)
    assert set(studies) == {path.stem for path in INCLUDED.glob("*.yaml")}
    with pytest.raises(InputError, match="Did you mean 'worm_fly'"):
        read_studies(["wormfly"], [tmp_path], "resources")


def test_a_misspelt_config_key_is_an_error():
    with pytest.raises(InputError, match="Did you mean 'studies'"):
        read_config({"study": "my.yaml"})
