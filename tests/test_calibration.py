"""Small seeded versions of `benchmarks/run calibration`, on real data where there is a mirror."""

import numpy as np
import pytest

import nulls_analyses
import nulls_conditions
import nulls_species
import real_data
from crossmod import module_scores
from crossmod.expression.correlation import unit_rows
from crossmod.expression.eigengenes import eigengene

SEEDS = range(4)


def test_noise_genes_stay_out_of_modules_across_species():
    noise, right_kind = nulls_species.planted(0)
    assert noise < 0.1 < 0.9 < right_kind


@pytest.mark.parametrize(("conditions", "samples"), [(2, 20), (20, 10)])
def test_the_members_error_rate_holds(conditions, samples):
    draws = [nulls_conditions.planted(seed, conditions, samples, 0.6) for seed in SEEDS]
    members, outsiders, _ = np.sum(draws, axis=0)
    assert outsiders < 0.075 * members
    assert members > 400 * len(SEEDS)


@pytest.mark.parametrize(
    "shape", [(900, 20, 300, "ab", ""), (150, 400, 30, "ab", ""), (3000, 30, 100, "a", "bcdefg")]
)
def test_large_modules_many_samples_and_one_condition_hide_nothing(shape):
    assert nulls_conditions.recovered(0, *shape)


def test_shuffled_orthologs_of_bacteria_are_not_conserved(mirrored):
    pair = real_data.bacteria()
    networks = nulls_species.networks_of(pair)
    assert nulls_species.count_conserved(None, networks, pair.orthologs) >= 10
    assert not any(nulls_species.count_conserved(seed, networks, pair.orthologs) for seed in (0, 1))


def test_tumour_differs_from_normal_and_not_from_tumour(mirrored):
    tumours = real_data.tumours("luad")
    assert not any(nulls_conditions.cut_differs(seed, tumours, (14, 44)) for seed in SEEDS)
    kinds = nulls_conditions.cluster(real_data.tcga("luad")).summary["kind"]
    assert (kinds == "differential").sum() >= 5


def test_one_or_two_contaminated_subjects_make_no_module(mirrored):
    assert not any(nulls_conditions.spiked(seed, 1 + seed % 2) for seed in SEEDS)


@pytest.mark.parametrize("calls", [nulls_analyses.levels_differ, nulls_analyses.switches])
def test_later_analyses_tell_tissues_apart_and_not_random_cuts(mirrored, calls):
    modules = nulls_analyses.modules_of("luad")
    assert calls(None, modules, real_data.tcga("lusc")) >= 10
    assert sum(calls(seed, modules, real_data.tumours("lusc")) > 0 for seed in range(10)) <= 1


def test_scores_are_the_eigengenes_whatever_else_is_scored(mirrored):
    modules, expression = nulls_analyses.modules_of("luad"), real_data.tumours("luad").expression
    scores = module_scores(modules, expression, expression)
    own = eigengene(unit_rows(expression.loc[modules["gene"][modules["module"] == 1]]))
    assert np.corrcoef(scores.loc[1], own)[0, 1] == pytest.approx(1)
    alone = module_scores(modules, expression, expression.iloc[:, [7]])
    np.testing.assert_allclose(alone, scores.iloc[:, [7]])
