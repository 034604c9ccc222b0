"""The significance tests of the reports.

SciPy is imported inside each function: it takes longer to load than a small comparison takes to
run, and a comparison needs only Student's t.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import atan, cos, erfc, inf, pi, sin, sqrt
from statistics import fmean, variance
from typing import NamedTuple

ALPHA = 0.05

# Means of equal numbers can differ in their last bits, which must not count as a win.
_DECIMALS = 12

# The critical value with one degree of freedom is 12.7.
_LARGEST_CRITICAL_T = 13.0

# Up to these numbers of differences, Wilcoxon's p is exact.
_EXACT_WITH_TIES, _EXACT_WITHOUT = 13, 50


class Interval(NamedTuple):
    mean: float
    low: float
    high: float
    p: float


class SignedRanks(NamedTuple):
    wins: int
    ties: int
    losses: int
    #: 1 if the positive differences have the larger rank sum, -1 if the negative, else 0.
    direction: int
    p: float


class Friedman(NamedTuple):
    ranks: list[float]
    #: None with fewer than three methods or two datasets, or if everything ties.
    statistic: float | None
    p: float | None
    critical_difference: float


def lead(one: float, other: float) -> int:
    """1 if ``one`` is the larger, -1 if ``other`` is, and 0 for a tie."""
    difference = round(one - other, _DECIMALS)
    return (difference > 0) - (difference < 0)


def corrected_t(differences: Sequence[float], test_over_train: float) -> Interval:
    """Nadeau and Bengio's (2003) t interval for the mean of two or more folds' differences.

    Folds share training rows, so the variance of the mean is (1/n + test/train) s², not s²/n.
    """
    differences = [round(difference, _DECIMALS) for difference in differences]
    count, centre = len(differences), fmean(differences)
    error = sqrt(variance(differences) * (1 / count + test_over_train))
    if error == 0:
        return Interval(centre, centre, centre, 0.0 if centre else 1.0)
    low, high = 0.0, _LARGEST_CRITICAL_T
    while high - low > 1e-13:
        middle = (low + high) / 2
        low, high = (middle, high) if _t_beyond(middle, count - 1) > ALPHA else (low, middle)
    p = _t_beyond(abs(centre) / error, count - 1)
    return Interval(centre, centre - low * error, centre + low * error, p)


def _t_beyond(t: float, freedom: int) -> float:
    """The chance of a larger |t|. For whole degrees of freedom it is a finite sum."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    total, term = 0.0, cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    within = (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total
    return max(0.0, 1 - within)


def signed_ranks(differences: Sequence[float]) -> SignedRanks:
    """Wilcoxon's two-sided signed-rank test. Zero differences are left out, as he did."""
    from scipy.stats import rankdata

    rounded = (round(difference, _DECIMALS) for difference in differences)
    unequal = [difference for difference in rounded if difference]
    ties = len(differences) - len(unequal)
    if not unequal:
        return SignedRanks(0, ties, 0, 0, 1.0)
    ranks = rankdata([abs(difference) for difference in unequal]).tolist()
    balance = float(sum(r if d > 0 else -r for r, d in zip(ranks, unequal, strict=True)))
    wins = sum(difference > 0 for difference in unequal)
    direction = (balance > 0) - (balance < 0)
    return SignedRanks(wins, ties, len(unequal) - wins, direction, _signed_p(ranks, balance))


def _signed_p(ranks: Sequence[float], balance: float) -> float:
    """The chance that random signs give a sum of ranks at least as far from zero as ``balance``.

    SciPy's releases differ in what they do with tied ranks, and a stored study must not.
    """
    tied = len(set(ranks)) < len(ranks)
    if len(ranks) > (_EXACT_WITH_TIES if tied else _EXACT_WITHOUT):
        return erfc(abs(balance) / sqrt(2 * sum(rank * rank for rank in ranks)))
    ways = Counter({0.0: 1})
    for rank in ranks:
        before, ways = ways, Counter()
        for total, count in before.items():
            ways[total + rank] += count
            ways[total - rank] += count
    return sum(count for total, count in ways.items() if abs(total) >= abs(balance)) / ways.total()


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment, in the order given."""
    adjusted = [0.0] * len(p_values)
    highest = 0.0
    for done, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - done) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted


def correlation(xs: Sequence[float | None], ys: Sequence[float | None]) -> float | None:
    """Pearson's r over the pairs in which both values are defined."""
    from scipy.stats import pearsonr

    pairs = [
        (round(x, _DECIMALS), round(y, _DECIMALS))
        for x, y in zip(xs, ys, strict=True)
        if x is not None and y is not None
    ]
    columns = list(zip(*pairs, strict=True))
    if len(pairs) < 3 or any(len(set(column)) == 1 for column in columns):
        return None
    return float(pearsonr(*columns).statistic)


def friedman(scores: Sequence[Sequence[float]]) -> Friedman:
    """Rank the columns (methods) within each row (dataset), the highest score first."""
    from scipy.stats import friedmanchisquare, rankdata

    losses = [[-round(score, _DECIMALS) for score in row] for row in scores]
    datasets, methods = len(losses), len(losses[0])
    ranks = rankdata(losses, axis=1).mean(axis=0).tolist()
    distance = critical_difference(methods, datasets)
    if methods < 3 or datasets < 2 or all(len(set(row)) == 1 for row in losses):
        return Friedman(ranks, None, None, distance)
    result = friedmanchisquare(*zip(*losses, strict=True))
    return Friedman(ranks, float(result.statistic), float(result.pvalue), distance)


@cache
def critical_difference(methods: int, datasets: int) -> float:
    """The least gap in average rank that Nemenyi's test calls significant (Demšar 2006)."""
    from scipy.stats import studentized_range

    q = float(studentized_range.ppf(1 - ALPHA, methods, inf)) / sqrt(2)
    return q * sqrt(methods * (methods + 1) / (6 * datasets))


def cliques(ranks: Sequence[float], distance: float) -> list[tuple[float, float]]:
    """The widest spans of two or more ranks that lie less than ``distance`` apart."""
    ordered = sorted(ranks)
    spans = []
    covered = 0
    for first, low in enumerate(ordered):
        last = max(index for index, rank in enumerate(ordered) if rank - low < distance)
        if last > max(first, covered):
            spans.append((low, ordered[last]))
            covered = last
    return spans
