"""The sentences of a methods paragraph that comparisons and studies share."""

from collections.abc import Sequence

from mlfs_weka._study.plan.plan import AREA, Plan, Term
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.citations import cite
from mlfs_weka._study.report.prose import listed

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
    "mlknn": "ML-kNN with 10 neighbours and a smoothing of 1",
    "ml-c45": "multi-label C4.5",
    "adaboost-mh": "AdaBoost.MH",
    "chain": "a classifier chain",
    "br": "binary relevance",
}
_SAID_IN_PROSE = {
    *("folds", "repeats", "stratified", "groups", "seed", "test", "empty-labels"),
    *("negatives", "labels", "threads", "fold-column", "fold-file", "validation"),
}
_MOST_SIZES_LISTED = 10
# The scorers that need few values for each feature.
_BINNING = {"mrmr", "jmi", "cmim", "pmu", "d2f", "scls", "lp-chi2"}


def described(shown: str, plans: Sequence[Plan]) -> str:
    """A scorer, learner or method in a sentence, with its display name and its source."""

    def one(name: str) -> str:
        term = next((plan.terms[name] for plan in plans if name in plan.terms), Term(name))
        words = term.prose or _PROSE.get(term.value, term.value)
        is_plain = name.lower() in words.lower() or (name == term.value and name in _PROSE)
        return (words if is_plain else f"{words} ({name})") + cite(term.value)

    return listed(map(one, shown.split(" / ")), "or")


def transformation(plan: Plan, method: str) -> str:
    if not plan.hierarchical or plan.term(method).value == "br":
        return "binary relevance"
    rows = "its parents' rows" if plan.option("negatives") == "siblings" else "all rows"
    return f"a local classifier per node, each trained on {rows}"


def binning(plans: Sequence[Plan]) -> str:
    """Results of mutual information hang on the bins, so a reader needs the rule."""
    scorers = listed(
        name
        for plan in plans
        for name, term in plan.terms.items()
        if term.value in _BINNING
        and plan.statistics["numeric_features"]
        and not plan.option("binarize")
    )
    return scorers and (
        f"For {scorers}, a numeric feature with more than five values was cut into bins of about "
        "a fifth of the training rows, with zero as a value of its own."
    )


def sizes(ks: Sequence[str]) -> str:
    if all(k.endswith("%") for k in ks):
        return f"{listed(ks)} of the features"
    counts = [int(k) for k in ks if k.isdigit()]
    # The sizes rise, so counts without a gap span their own number.
    if len(ks) == len(counts) > _MOST_SIZES_LISTED and counts[-1] - counts[0] + 1 == len(ks):
        return f"every number of features from {ks[0]} to {ks[-1]}"
    return _features([*ks[:-1], f"{ks[-1]} of the" if ks[-1].endswith("%") else ks[-1]])


def _features(amounts: Sequence[str]) -> str:
    return f"{listed(amounts)} feature{'' if list(amounts) == ['1'] else 's'}"


def budgets(plans: Sequence[Plan]) -> str:
    amounts = listed((_features(plan.budgets) for plan in plans if plan.budgets), "or")
    return amounts and (
        f"We also fitted linear models whose labels share a budget of {amounts} per label on "
        "average, tuned on the training rows."
    )


def measures(plans: Sequence[Plan], has_stability: bool) -> str:
    text = (
        "Macro F is the mean of the labels' F, and harmonic macro F is the harmonic mean of macro "
        f"precision and macro recall.{prose.empty_labels(plans)}"
    )
    if pooling := [plan for plan in plans if plan.pools_counts]:
        where = f" on {listed(plan.name for plan in pooling)}" if len(pooling) < len(plans) else ""
        text += f" For these averages, each label's counts were summed over the folds{where}."
    if not prose.only_k(plans):
        text += f" Each measure was summed up by {prose.average(plans)}"
        is_area = any(plan.average == AREA for plan in plans)
        text += ", which is the trapezoid sum divided by the grid's width." if is_area else "."
    if has_stability:
        text += (
            " The stability of the selected sets across folds is an index that is corrected for "
            f"chance{cite('stability')}, as a mean over labels."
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
