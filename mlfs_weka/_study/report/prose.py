"""The phrases that captions and paragraphs share."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath

from mlfs_weka._study.plan.measure import HARMONIC_F, MACRO_F, Measure
from mlfs_weka._study.plan.plan import AREA, MEAN, Plan

_EMPTY_LABELS = {"one": "counts 1", "zero": "counts 0", "skip": "is left out"}
_MACRO_AVERAGES = ("macro_precision", "macro_recall", MACRO_F.name, HARMONIC_F.name)
_AVERAGES = {AREA: "the area under its curve", MEAN: "the mean over k"}


def short(name: str) -> str:
    """A name without its Java packages, for headings and legends."""
    return re.sub(r"\bweka(\.[a-z]\w*)+\.", "", name)


def named(measure: Measure) -> str:
    """A measure's title inside a sentence."""
    is_name = measure.title.startswith("Hamming") or not measure.title[1:2].islower()
    return measure.title if is_name else measure.title[0].lower() + measure.title[1:]


def direction(measure: Measure) -> str:
    return f"{'higher' if measure.higher_is_better else 'lower'} is better"


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = [item for item in dict.fromkeys(items) if item] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def validation(plan: Plan) -> str:
    if plan.option("test"):
        return "a separate test file"
    if given := plan.option("fold-column") or PurePath(plan.option("fold-file")).name:
        return f"the {plural(plan.folds, 'fold')} given in {given}"
    if plan.own_folds:
        return f"{plural(plan.folds, 'fold')} of {plan.own_folds}"
    text = f"{'stratified ' if plan.option('stratified') else ''}{plan.option('folds')}-fold"
    text += " cross-validation"
    if plan.option("repeats") != "1":
        text += f", repeated {plan.option('repeats')} times"
    if plan.option("groups"):
        text += f", with each value of {plan.option('groups')} kept in one fold"
    return f"{text} (seed {plan.option('seed')})"


def average(plans: Sequence[Plan]) -> str:
    """How a curve became one number."""
    if k := only_k(plans):
        return f"its value at k = {k}"
    return listed((_AVERAGES[plan.average] for plan in plans), "or")


def only_k(plans: Sequence[Plan]) -> str | None:
    sizes = {k for plan in plans for k in plan.all_sizes}
    return sizes.pop() if len(sizes) == 1 else None


def by_dataset(plans: Iterable[Plan], phrase: Callable[[Plan], str]) -> str:
    """The phrase of all datasets, or else each phrase with the datasets that it holds for."""
    users: dict[str, list[str]] = {}
    for plan in plans:
        users.setdefault(phrase(plan), []).append(plan.name)
    if len(users) == 1:
        return next(iter(users))
    return ", and ".join(f"{words} on {listed(names)}" for words, names in users.items())


def empty_labels(plans: Iterable[Plan], measures: Iterable[Measure] = (MACRO_F,)) -> str:
    """For the end of a caption: the rule can halve a macro average, so no table goes without."""
    if not any(measure.name in _MACRO_AVERAGES for measure in measures):
        return ""
    rule = by_dataset(plans, lambda plan: _EMPTY_LABELS[plan.option("empty-labels")])
    return f" In macro averages, a label with no true and no predicted positive {rule}."
