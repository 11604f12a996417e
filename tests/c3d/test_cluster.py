from functools import partial

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from crossmod.c3d.cluster import cluster_conditions
from crossmod.errors import InputError

as_published = partial(cluster_conditions, mode="paper")


@pytest.fixture(scope="module")
def result(planted):
    return as_published(planted)


def each(conditions, change):
    return {name: change(table) for name, table in conditions.items()}


def memberships(result):
    return set(result.modules[["module", "gene", "conditions"]].itertuples(index=False))


def assert_finds_planted(result, expected=(("a,b,c,d", 0, 60), ("a,b,d", 100, 140))):
    for module, (conditions, first, end) in enumerate(expected, start=1):
        members = result.modules[result.modules["module"] == module]
        genes, truth = set(members["gene"]), {f"g{index:03}" for index in range(first, end)}
        assert len(genes & truth) / len(genes | truth) > 0.8
        assert set(members["conditions"]) == {conditions}


def test_finds_planted_modules_and_describes_them(result):
    assert_finds_planted(result)
    assert list(result.modules) == ["module", "gene", "q_value", "conditions"]
    assert " ".join(list(result.summary)[:10]) == (
        "module size conditions p_value kind quality quality_a p_a quality_b p_b"
    )
    assert list(result.summary["kind"][:2]) == ["common", "differential"]
    assert list(result.summary["size"]) == list(result.modules.groupby("module").size())
    assert result.candidates["kept"].sum() == len(result.summary)


def test_spearman_finds_them_through_a_monotone_distortion(planted):
    assert_finds_planted(as_published(each(planted, np.sinh), correlation="spearman"))


def test_kendall_equals_its_coexpression_matrices(planted):
    few = each(planted, lambda table: table.iloc[:, :12])
    signs = each(few, lambda t: np.sign(t.values[:, :, None] - t.values[:, None]).reshape(600, -1))
    genes = planted["a"].index
    networks = each(signs, lambda s: pd.DataFrame(s @ s.T / (12 * 11), genes, genes))
    direct = memberships(as_published(few, correlation="kendall"))
    assert len(direct) > 50
    assert direct == memberships(as_published(networks, coexpression=True))


def test_kendall_is_refused_when_its_rank_nears_the_gene_count(planted):
    with pytest.raises(InputError, match=r"'a' has 435 pairs.*2,175 genes, not 600.*spearman"):
        as_published(planted, correlation="kendall")


def test_two_conditions_are_enough(planted):
    members = as_published({name: planted[name] for name in "ac"}).modules
    assert set(members["conditions"]) == {"a,c"}
    assert len(members) > 30
    assert set(members["gene"]) <= set(planted["a"].index[:60])


def test_the_smallest_p_passes_the_papers_threshold(planted):
    assert list(as_published(planted, max_p=0.001).summary["p_value"]) == pytest.approx(
        [1 / 1001] * 2
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.sub(table.mean(axis=1), axis=0).round(4),
        lambda table: table.sub(table.mean(axis=1), axis=0).astype(np.float32),
        lambda table: (table * table.shape[1]).add(np.arange(len(table)), axis=0),
        lambda table: pd.concat([table, table], axis=1),
        lambda table: table.reindex([*table.index, "constant"], fill_value=7.0),
        lambda table: table.reindex([*table.index, f"only in {table.shape[1]}"]),
    ],
    ids=["rounded", "float32", "uncentred", "samples twice", "constant gene", "unshared gene"],
)
def test_copies_of_the_input_give_the_same_modules(planted, result, change):
    assert memberships(as_published(each(planted, change))) == memberships(result)


@pytest.mark.parametrize("network", [lambda t: t.T.corr().round(5), lambda t: t.T.cov()])
def test_coexpression_input_gives_the_same_modules(planted, result, network):
    networks = each(planted, lambda table: network(table).iloc[:, ::-1])
    assert memberships(as_published(networks, coexpression=True)) == memberships(result)


def test_a_gene_that_is_constant_in_one_condition_is_left_out(planted):
    silenced = planted["c"].copy()
    silenced.iloc[100:140] = 0.0
    without = as_published(each(planted, lambda table: table.drop(table.index[100:140])))
    assert len(without.modules) > 50
    assert_frame_equal(as_published(planted | {"c": silenced}).modules, without.modules)


def test_too_few_genes_that_vary_everywhere_are_refused(planted):
    first = np.arange(600) < 300
    apart = {"a": planted["a"].mul(first, axis=0), "b": planted["b"].mul(~first, axis=0)}
    with pytest.raises(InputError, match=r"0 genes vary in every condition.*refined"):
        as_published(apart)


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_and_row_order_change_nothing(planted, result, threads):
    shuffled = each(planted, lambda table: table.sample(frac=1, random_state=table.shape[1]))
    before = each(shuffled, pd.DataFrame.copy)
    again = as_published(shuffled, threads=threads)
    for table in ("modules", "summary", "candidates"):
        assert_frame_equal(getattr(again, table), getattr(result, table), check_exact=True)
    assert all(shuffled[name].equals(before[name]) for name in before)


def test_finding_nothing_gives_empty_tables_of_the_same_types(planted, result):
    nothing = as_published(each(planted, lambda table: table[200:]), error_rate=1e-6)
    for table in ("modules", "summary", "candidates"):
        assert_frame_equal(getattr(nothing, table), getattr(result, table)[:0])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: t.rename(index={"g001": "g000"}), r"'b' repeats gene ids \(g000\)"),
        (lambda t: t.rename(index={"g001": None}), "'b' has rows with no gene id"),
        (lambda t: t.mask(t == t.iloc[7, 2]), r"'b' has missing .*\(g007\)"),
        (lambda t: t.replace(t.iloc[7, 2], np.inf), r"infinite .*\(g007\)"),
        (lambda t: t.assign(symbol="abc"), "'b' holds something other than numbers"),
        (lambda t: t.iloc[:, :2], "'b' has 2 samples"),
        (lambda t: t.rename(index=str.upper), "share 0 genes.*b: G000"),
        (lambda t: t * 0, "0 shared genes vary in condition 'b'"),
    ],
)
def test_bad_tables_are_named(planted, change, message):
    with pytest.raises(InputError, match=message):
        as_published(planted | {"b": change(planted["b"])})


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"mode": "best"}, "`mode` must be"),
        ({"correlation": "cosine"}, "`correlation` must be"),
        ({"vectors": 0}, "`vectors`"),
        ({"error_rate": 5}, "`error_rate`"),
        ({"max_p": 1e-4}, "1/1001"),
        ({"threads": 0}, "`threads`"),
        ({"seed": -1}, "`seed`"),
        ({"coexpression": True}, "'a' is not a co-expression matrix"),
        ({"coexpression": True, "correlation": "kendall"}, "needs expression tables"),
    ],
)
def test_bad_options_are_named(planted, option, message):
    with pytest.raises(InputError, match=message):
        as_published(planted, **option)


@pytest.mark.parametrize(
    ("names", "message"),
    [(["a"], "two or more"), (["a", "b,c"], "comma"), (["a", "value"], "p_value")],
)
def test_bad_condition_names_are_refused(planted, names, message):
    with pytest.raises(InputError, match=message):
        as_published(dict.fromkeys(names, planted["a"]))


def test_asymmetric_and_oversize_input_is_refused():
    lopsided, wide = pd.DataFrame(np.tri(30)), pd.DataFrame(np.eye(1000))
    with pytest.raises(InputError, match="'a' is not symmetric"):
        as_published(dict.fromkeys("ab", lopsided), coexpression=True)
    with pytest.raises(InputError, match=r"too large.*Spearman"):
        as_published(dict.fromkeys("ab", wide), correlation="kendall")
