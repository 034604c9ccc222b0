"""The phrases of captions and methods paragraphs, from the options that were in force."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from mlfs_weka._study.plan.measure import MACRO_F, Measure
from mlfs_weka._study.plan.plan import AREA, MEAN, Plan, Term
from mlfs_weka._study.report.citations import cite

# Scorers bring their own words. These four are for results of format 1, which lack them.
_PROSE = {
    "infogain": "information gain",
    "chi2": "the chi-squared statistic",
    "bns": "bi-normal separation",
    "random": "random scores",
    "j48": "Weka's J48",
    "naive-bayes": "Weka's NaiveBayes",
    "ibk": "Weka's IBk",
    "libsvm": "Weka's LibSVM",
    "adaboost": "Weka's AdaBoostM1",
    "logistic": "L2-regularised logistic regression",
    "linear-svm": "an L2-regularised linear SVM",
    "mlknn": "ML-kNN",
    "ml-c45": "multi-label C4.5",
    "adaboost-mh": "AdaBoost.MH",
    "chain": "a classifier chain",
    "br": "binary relevance",
}
_EMPTY_LABELS = {"one": "counts 1", "zero": "counts 0", "skip": "is left out"}
_MACRO_AVERAGES = ("macro_precision", "macro_recall", "macro_f1", MACRO_F.name)
_AVERAGES = {AREA: "the area under its curve", MEAN: "the mean over k"}
_SAID_IN_PROSE = {
    *("folds", "repeats", "stratified", "groups", "seed", "test", "empty-labels"),
    *("negatives", "labels", "threads", "fold-column", "fold-file", "validation"),
}
_MOST_SIZES_LISTED = 10


def described(shown: str, plans: Sequence[Plan]) -> str:
    """A scorer, learner or method in a sentence, with its display name and its source."""

    def one(name: str) -> str:
        term = next((plan.terms[name] for plan in plans if name in plan.terms), Term(name))
        words = term.prose or _PROSE.get(term.value, term.value)
        is_plain = name.lower() in words.lower() or (name == term.value and name in _PROSE)
        return (words if is_plain else f"{words} ({name})") + cite(term.value)

    return listed(map(one, shown.split(" / ")), "or")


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


def transformation(plan: Plan, method: str) -> str:
    if not plan.hierarchical or plan.term(method).value == "br":
        return "binary relevance"
    rows = "its parents' rows" if plan.option("negatives") == "siblings" else "all rows"
    return f"a local classifier per node, each trained on {rows}"


def sizes(ks: Sequence[str]) -> str:
    if all(k.endswith("%") for k in ks):
        return f"{listed(ks)} of the features"
    counts = [int(k) for k in ks if k.isdigit()]
    if (
        len(ks) > _MOST_SIZES_LISTED
        and counts
        and counts == [*range(counts[0], counts[0] + len(ks))]
    ):
        return f"every number of features from {ks[0]} to {ks[-1]}"
    return f"{listed(ks)} features"


def budgets(plans: Sequence[Plan]) -> str:
    sizes = listed((listed(plan.budgets) for plan in plans), "or")
    return sizes and (
        f"We also fitted linear models whose labels share a budget of {sizes} features a label on "
        "average, tuned on the training rows."
    )


def average(plans: Iterable[Plan]) -> str:
    return listed((_AVERAGES[plan.average] for plan in plans), "or")


def empty_labels(plans: Iterable[Plan], measures: Iterable[Measure] = (MACRO_F,)) -> str:
    """For the end of a caption: the rule can halve a macro average, so no table goes without."""
    if not any(measure.name in _MACRO_AVERAGES for measure in measures):
        return ""
    users: dict[str, list[str]] = {}
    for plan in plans:
        users.setdefault(_EMPTY_LABELS[plan.option("empty-labels")], []).append(plan.name)
    rules = (f"{rule} on {listed(on)}" if len(users) > 1 else rule for rule, on in users.items())
    return f" In macro averages, a label with no true and no predicted positive {listed(rules)}."


def measures(plans: Sequence[Plan], has_stability: bool) -> str:
    text = "Macro F is the harmonic mean of macro precision and macro recall." + empty_labels(plans)
    text += f" Each measure was summed up by {average(plans)}"
    is_area = any(plan.average == AREA for plan in plans)
    text += ", which is the trapezoid sum divided by the grid's width." if is_area else "."
    if has_stability:
        text += (
            " The stability of the selected sets across folds is the index of Nogueira, Sechidis "
            f"and Brown{cite('stability')}, as a mean over labels."
        )
    if any(plan.option("validation") for plan in plans):
        text += " Where one k is reported, it was chosen on a separate validation file."
    return text


def other_options(plan: Plan) -> list[str]:
    """The given options that no sentence covers, as they are typed."""
    given = [name for name in plan.options if name not in _SAID_IN_PROSE and plan.option(name)]
    return [f"--{name} {plan.option(name)}".removesuffix(" true") for name in given]


def software(plans: Sequence[Plan]) -> str:
    versions = plans[0].versions
    return (
        f"All results come from mlfs-weka {versions['mlfs-weka']} with Weka {versions['weka']}"
        f"{cite('weka')} on Java {versions['java']}."
    )
