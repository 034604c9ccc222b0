"""Datasets by methods for one measure: the table that ranks and wins are counted in."""

from collections.abc import Sequence
from typing import NamedTuple

from mlfs_weka._study.analysis import statistics
from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.measure import Measure
from mlfs_weka._study.plan.setting import Setting


class MethodRanks(NamedTuple):
    measure: Measure
    settings: list[Setting]
    sweeps: list[Sweep]
    #: For each dataset, each method's average over the grid.
    averages: list[list[float]]
    test: statistics.Friedman


def rank(
    settings: Sequence[Setting], sweeps: Sequence[Sweep], measure: Measure
) -> MethodRanks | None:
    """Rank the methods on the datasets where all of them have a value."""
    table = [(sweep, [sweep.average(s, measure.name) for s in settings]) for sweep in sweeps]
    table = [(sweep, averages) for sweep, averages in table if None not in averages]
    if len(settings) < 2 or not table:
        return None
    ranked, averages = map(list, zip(*table, strict=True))
    merits = [list(map(measure.merit, row)) for row in averages]
    return MethodRanks(measure, list(settings), ranked, averages, statistics.friedman(merits))


def duels(
    settings: Sequence[Setting], reference: Setting, sweeps: Sequence[Sweep], measure: Measure
) -> dict[Setting, statistics.SignedRanks]:
    """Each method against the reference, on the datasets where both have a value."""
    theirs = [sweep.average(reference, measure.name) for sweep in sweeps]
    found = {}
    for setting in settings:
        ours = [sweep.average(setting, measure.name) for sweep in sweeps]
        pairs = [pair for pair in zip(ours, theirs, strict=True) if None not in pair]
        if pairs and setting != reference:
            found[setting] = statistics.signed_ranks([measure.merit(a - b) for a, b in pairs])
    return found
