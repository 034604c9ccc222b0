"""How a method's result hangs on the parameters that it lists."""

from collections.abc import Sequence
from typing import Any

from mlfs_weka._study.analysis.sweep import TRIALS, Sweep, mean
from mlfs_weka._study.plan.setting import Setting


def picks(sweep: Sweep, setting: Setting) -> list[int]:
    """The variant that the inner folds chose, for each k and fold."""
    results = (result for k in sweep.plan.ks(setting) for result in sweep.folds(setting, k))
    return [result[TRIALS]["chosen"] for result in results]


def variants(sweep: Sweep, setting: Setting) -> list[dict[str, Any]]:
    """Each variant's values, how often it was chosen, and its averages over the grid."""
    chosen = picks(sweep, setting)

    def average(variant: int, rows: str) -> float | None:
        by_k = (sweep.folds(setting, k) for k in sweep.plan.ks(setting))
        curve = [mean(result[TRIALS][rows][variant] for result in folds) for folds in by_k]
        return sweep.average_of(setting, curve)

    return [
        {"values": variant.values, "chosen": chosen.count(place) / len(chosen)}
        | {rows: average(place, rows) for rows in ("inner", "test")}
        for place, variant in enumerate(sweep.plan.settings[setting].variants)
    ]


def tuned(sweep: Sweep, setting: Setting) -> float | None:
    """The average of the chosen variants, taken as those of ``variants`` are."""
    by_k = (sweep.folds(setting, k) for k in sweep.plan.ks(setting))
    curve = [mean(result[sweep.plan.choose_by] for result in folds) for folds in by_k]
    return sweep.average_of(setting, curve)


def by_value(rows: Sequence[dict[str, Any]], parameter: str) -> dict[str, float | None]:
    """The test result at each value of one parameter, as a mean over the values of the others."""
    values = dict.fromkeys(row["values"][parameter] for row in rows)
    return {v: mean(row["test"] for row in rows if row["values"][parameter] == v) for v in values}
