"""Each statistic against a worked case or a published table."""

from itertools import product
from math import exp, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from mlfs_weka._study.analysis import statistics
from mlfs_weka._study.analysis.sweep import area

seeded = settings(derandomize=True, deadline=None, max_examples=40)


def test_area_by_hand():
    # (0.1 * 0.3 + 0.3 * 0.7) / 0.4
    assert area([0.1, 0.2, 0.5], [0.2, 0.4, 1.0]) == approx(0.6)
    assert area([0.1], [0.7]) == 0.7
    assert area([0.1, 0.2], [0.7, None]) is None


@seeded
@given(st.dictionaries(st.integers(1, 100), st.floats(0, 1), min_size=2))
def test_area_is_numpys_trapezoid_over_the_width(points):
    x, y = np.array(sorted(points.items())).T
    assert area(list(x), list(y)) == approx(np.trapezoid(y, x) / np.ptp(x))


def test_corrected_t_by_hand():
    # The mean is 3 and s² is 2.5, so the variance of the mean is 2.5 * (1/5 + 1/4) = 1.125.
    # Tables give t = 2.776 for 4 degrees of freedom.
    found = statistics.corrected_t([1, 2, 3, 4, 5], test_over_train=1 / 4)
    reach = 2.776 * sqrt(1.125)
    assert found[:3] == approx((3, 3 - reach, 3 + reach), abs=1e-3)
    # With 4 degrees of freedom p = 1 - u (3 - u²) / 2, where u² = t² / (4 + t²) and here t² = 8.
    assert found.p == approx(1 - sqrt(2 / 3) * (3 - 2 / 3) / 2)


def test_corrected_t_takes_rounding_noise_for_a_tie():
    assert statistics.corrected_t([0.1 + 0.2 - 0.3] * 5, 1 / 4) == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("differences", "expected"),
    [
        # Of the 64 ways to sign ranks 1 to 6, one has no negative rank.
        ([1, 2, 3, 4, 5, 6], (6, 0, 0, 1, 2 / 64)),
        # Three have a negative sum of at most 2: {}, {1} and {2}. The zero is dropped.
        ([1, -2, 3, 4, 5, 6, 0], (5, 1, 1, 1, 6 / 64)),
        ([-1, 2, -3, -4, -5, -6], (1, 0, 5, -1, 6 / 64)),
        ([0, 0.1 + 0.2 - 0.3], (0, 2, 0, 0, 1)),
    ],
)
def test_wilcoxon_by_hand(differences, expected):
    assert statistics.signed_ranks(differences) == approx(expected)


@seeded
@given(st.lists(st.integers(-4, 4).filter(bool), min_size=1, max_size=9))
def test_wilcoxon_with_ties_counts_every_way_to_sign_the_ranks(differences):
    ranks = stats.rankdata(np.abs(differences))
    sums = np.array(list(product((-1, 1), repeat=len(ranks)))) @ ranks
    expected = np.mean(np.abs(sums) >= abs(np.sign(differences) @ ranks))
    assert statistics.signed_ranks(differences).p == approx(expected)


@pytest.mark.parametrize(("count", "tied"), [(14, True), (40, True), (50, False), (51, False)])
def test_wilcoxon_is_scipys_under_a_rule_of_its_own(count, tied, monkeypatch):
    differences = np.random.default_rng(count).normal(0.3, 1, count)
    differences = np.sign(differences) * np.ceil(abs(differences)) if tied else differences
    method = "approx" if tied or count > 50 else "exact"
    expected = stats.wilcoxon(differences, method=method).pvalue
    monkeypatch.delattr(stats, "wilcoxon")
    assert statistics.signed_ranks(list(differences)).p == approx(expected)


@pytest.mark.parametrize(("count", "critical"), [(10, 8), (14, 21), (20, 52)])
def test_wilcoxon_agrees_with_the_published_critical_values(count, critical):
    def p(negative_sum):
        differences = []
        for rank in range(count, 0, -1):
            differences.append(-rank if rank <= negative_sum else rank)
            negative_sum -= rank * (rank <= negative_sum)
        return statistics.signed_ranks(differences).p

    assert p(critical) < 0.05 < p(critical + 1)


def test_holm_by_hand():
    # In rising order: 4 * 0.005, 3 * 0.01, 2 * 0.03, and 1 * 0.04 raised to the one before it.
    assert statistics.holm([0.01, 0.04, 0.03, 0.005]) == approx([0.03, 0.06, 0.06, 0.02])
    assert statistics.holm([0.6, 0.7]) == [1, 1]


@seeded
@given(st.lists(st.floats(0, 1)))
def test_holm_lies_between_the_raw_value_and_bonferronis(raw):
    for p, adjusted in zip(raw, statistics.holm(raw), strict=True):
        assert p <= adjusted <= min(1, len(raw) * p)


def test_correlation_by_hand():
    # The centred products sum to 6, and the squares to 10 and 6.
    found = statistics.correlation([1, 2, 3, 4, 5, 6], [2, 4, 5, 4, 5, None])
    assert found == approx(6 / sqrt(60))
    assert statistics.correlation([1, 2, 3], [7, 7, 7]) is None
    assert statistics.correlation([1, 2], [1, 2]) is None


def test_friedman_by_hand():
    # The rank sums are 5, 8 and 11: 12 / (4 * 3 * 4) * (25 + 64 + 121) - 3 * 4 * 4 = 4.5.
    found = statistics.friedman([[9, 8, 7], [9, 8, 7], [9, 7, 8], [8, 9, 7]])
    assert found.ranks == [1.25, 2, 2.75]
    assert (found.statistic, found.p) == approx((4.5, exp(-4.5 / 2)))


def test_friedman_shares_tied_ranks_and_declines_what_it_cannot_test():
    assert statistics.friedman([[1, 1, 0]])[:3] == ([1.5, 1.5, 3], None, None)
    assert statistics.friedman([[1, 0], [1, 0]]).p is None
    assert statistics.friedman([[1, 1, 1], [2, 2, 2]]).p is None


@pytest.mark.parametrize(("methods", "q"), [(2, 1.960), (3, 2.343), (4, 2.569), (10, 3.164)])
def test_critical_difference_agrees_with_demsars_table(methods, q):
    expected = q * sqrt(methods * (methods + 1) / (6 * 14))
    assert statistics.critical_difference(methods, 14) == approx(expected, rel=1e-3)


def test_cliques_by_hand():
    assert statistics.cliques([4, 1, 1.5, 2, 2.8, 6], 1.3 - 1e-9) == [(1, 2), (2, 2.8), (2.8, 4)]
    assert statistics.cliques([1, 2, 3], 0.5) == []


@pytest.mark.parametrize("count", [2, 3, 4, 5, 10, 51, 1000])
def test_students_t_is_scipys_for_any_number_of_folds(count):
    gaps = np.random.default_rng(count).normal(0.1, 1, count)
    found, expected = statistics.corrected_t(gaps.tolist(), 0), stats.ttest_1samp(gaps, 0)
    assert found[1:] == pytest.approx((*expected.confidence_interval(), expected.pvalue), abs=1e-9)
