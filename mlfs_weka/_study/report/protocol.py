"""The methods paragraph."""

from collections.abc import Iterator, Sequence

from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.plan.plan import AREA, INNER_FOLDS, Plan, Term
from mlfs_weka._study.plan.setting import BUDGET, COLUMNS, GLOBAL, LOCAL, MAX_COST
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.citations import cite
from mlfs_weka._study.report.prose import listed, plural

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
    "mlknn": "ML-kNN with a smoothing of 1",
    "ml-c45": "multi-label C4.5",
    "adaboost-mh": "AdaBoost.MH",
    "chain": "a classifier chain",
    "br": "binary relevance",
}
_SAID_IN_PROSE = {
    *("folds", "repeats", "stratified", "groups", "seed", "test", "empty-labels"),
    *("negatives", "labels", "threads", "fold-column", "fold-file", "validation", "costs"),
}
_SIZED = {
    BUDGET: "We also fitted linear models whose labels share a budget of {} per label on average, "
    "tuned on the training rows.",
    COLUMNS: "We also fitted models on panels of at most {} input columns for all labels, chosen "
    "by stepwise least squares and tuned on the training rows.",
    MAX_COST: "We also fitted models on panels of input columns that cost at most {}, chosen by "
    "stepwise least squares and tuned on the training rows.",
}
_MOST_SIZES_LISTED = 10
# The scorers that need few values for each feature.
_BINNING = {"mrmr", "jmi", "cmim", "pmu", "d2f", "scls", "lp-chi2"}


def described(shown: str, plans: Sequence[Plan]) -> str:
    """A scorer, learner or method in a sentence, with its display name and its source."""

    def one(name: str) -> str:
        term = next((plan.terms[name] for plan in plans if name in plan.terms), Term(name))
        words = term.prose or _PROSE.get(term.value, term.value)
        if term.value == "mlknn" and not any(name in plan.parameters for plan in plans):
            words += " and 10 neighbours"
        is_plain = name.lower() in words.lower() or (name == term.value and name in _PROSE)
        return (words if is_plain else f"{words} ({name})") + cite(term.value.split(" alpha=")[0])

    return listed(map(one, shown.split(" / ")), "or")


def _transformation(plan: Plan, method: str) -> str:
    if not plan.hierarchical or plan.term(method).value == "br":
        return "binary relevance"
    rows = "its parents' rows" if plan.option("negatives") == "siblings" else "all rows"
    return f"a local classifier per node, each trained on {rows}"


def _binning(plans: Sequence[Plan]) -> str:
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


def _own_sizes(plans: Sequence[Plan]) -> Iterator[str]:
    for scope, sentence in _SIZED.items():
        own = [plan.sizes[scope] for plan in plans if scope in plan.sizes]
        if amounts := listed(map(_features if scope == BUDGET else listed, own), "or"):
            yield sentence.format(amounts)
    options = (recipe.options for plan in plans for recipe in plan.settings.values())
    kept = (own["keep"] for own in options if "keep" in own)
    if names := listed(name for own in kept for name in ([own] if isinstance(own, str) else own)):
        yield f"In those, every label had {names}, and its other features were selected given that."


def _tuning(plans: Sequence[Plan]) -> Iterator[str]:
    def values(plan: Plan) -> str:
        return "; ".join(
            f"{prose.short(method)} had {name} {listed(texts, 'or')}"
            for method, own in plan.parameters.items()
            for name, texts in own.items()
        )

    if listing := [plan for plan in plans if plan.parameters]:
        yield f"As for parameters, {prose.by_dataset(listing, values)}."
    if any(recipe.variants for plan in plans for recipe in plan.settings.values()):
        yield (
            f"Among several values, the one with the best {plans[0].choose_by} in "
            f"{INNER_FOLDS}-fold cross-validation on the training rows was taken, for each fold "
            "and k."
        )
    if tuned := [plan for plan in plans if plan.option("auto")]:
        yield (
            "Each label's k (at most the one tried), threshold and regularisation were tuned by "
            f"inner cross-validation for {prose.by_dataset(tuned, lambda p: p.option('optimize'))}."
        )


def _datasets(plans: Sequence[Plan]) -> str:
    if len(plans) > 1:
        return plural(len(plans), "multi-label dataset")
    size = plans[0].statistics
    counts = ", ".join(plural(size[f"{noun}s"], noun) for noun in ("row", "feature", "label"))
    return f"{plans[0].name} ({counts}, cardinality {size['cardinality']:.2f})"


def _measures(plans: Sequence[Plan], has_stability: bool) -> str:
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


def _options_of(plan: Plan) -> list[str]:
    """The given options that no sentence covers, as they are typed."""
    given = [name for name in plan.options if name not in _SAID_IN_PROSE and plan.option(name)]
    return [f"--{name} {plan.option(name)}".removesuffix(" true") for name in given]


def _software(plans: Sequence[Plan]) -> str:
    versions = plans[0].versions
    return (
        f"All results come from mlfs-weka {versions['mlfs-weka']} with Weka {versions['weka']}"
        f"{cite('weka')} on Java {versions['java']}."
    )


def _grids(survey: Survey) -> str:
    """A grid that only ends sooner than another, for want of features, is the same grid."""
    grids = [list(plan.grid) for plan in survey.plans]
    whole = [
        ks
        for ks, sweep in zip(grids, survey.sweeps, strict=True)
        if sweep.shares[-1] < 1 or not any(ks == other[: len(ks)] != other for other in grids)
    ]
    fewer = ", or all of them where a dataset has fewer" if len(whole) < len(grids) else ""
    return listed(map(sizes, whole), "or") + fewer


def methods(survey: Survey) -> str:
    """The paragraph that a paper needs for its reader to repeat the study."""
    plans = survey.plans
    sentences = [
        f"We studied feature selection on {_datasets(plans)}.",
        *_learning(survey),
        *_selecting(survey),
        f"We tried {_grids(survey)}.",
        *_own_sizes(plans),
        *_tuning(plans),
        f"We evaluated with {prose.by_dataset(plans, prose.validation)}.",
        _measures(plans, any(sweep.stabilities for sweep in survey.sweeps)),
        *_other_options(survey),
        *_tests(survey),
        _software(plans),
    ]
    return " ".join(filter(None, sentences))


def _described(survey: Survey, field: str) -> list[str]:
    names = (getattr(setting, field) for plan in survey.plans for setting in plan.settings)
    return [described(name, survey.plans) for name in dict.fromkeys(names) if name]


def _learning(survey: Survey) -> Iterator[str]:
    by_default = (plan for plan in survey.plans if any(not s.method for s in plan.settings))
    defaults = (_transformation(plan, "") for plan in by_default)
    yield f"Labels were learnt by {listed([*defaults, *_described(survey, 'method')])}."
    if learners := _described(survey, "learner"):
        yield f"The base {'learners were' if learners[1:] else 'learner was'} {listed(learners)}."


def _selecting(survey: Survey) -> Iterator[str]:
    settings = [s for p in survey.plans for s in p.settings if s.aggregation not in p.rivals]
    yield f"Features were ranked on training rows only, by {listed(_described(survey, 'scorer'))}."
    yield _binning(survey.plans)
    if any(setting.scope == LOCAL for setting in settings):
        yield "Local selection kept each label's own top k."
    if any(setting.scope == GLOBAL for setting in settings):
        yield "Global selection kept one set of k features for all labels."
    if aggregated := [setting for setting in settings if setting.aggregation]:
        start = "That"
        if any(setting.scope == GLOBAL and not setting.aggregation for setting in settings):
            start = f"For {listed(prose.short(s.scorer) for s in aggregated)}, that"
        rules = listed((setting.aggregation for setting in aggregated), "or")
        yield f"{start} set came from the labels' scores by {rules} aggregation."
    rivals = (s.aggregation for p in survey.plans for s in p.settings if s.aggregation in p.rivals)
    if also := listed(rivals):
        yield f"We also measured {also} aggregation."


def _other_options(survey: Survey) -> Iterator[str]:
    users: dict[str, list[str]] = {}
    for plan in survey.plans:
        for option in _options_of(plan):
            users.setdefault(option, []).append(plan.name)
    for option, names in users.items():
        where = "all datasets" if len(names) == len(survey.plans) else listed(names)
        yield f"We used {option}{f' on {where}' if survey.plans[1:] else ''}."


def _tests(survey: Survey) -> Iterator[str]:
    """Only those that the report holds."""
    if len(survey.sweeps) == 1:
        if survey.findings and survey.plans[0].folds > 1:
            yield (
                f"Local and global selection{cite('scopes')} were compared by the corrected "
                f"resampled t-test{cite('corrected-t')} over folds, two-sided at 0.05."
            )
        return
    if survey.contests:
        yield (
            f"Local and global selection{cite('scopes')} were compared at each k by Wilcoxon's "
            "two-sided signed-rank test over datasets, with Holm's correction over all "
            "learners and k."
        )
    if ranked := [found for found in map(survey.ranks, survey.measures) if found]:
        has_friedman = any(found.test.p is not None for found in ranked)
        tests = "Friedman's and Nemenyi's tests" if has_friedman else "Nemenyi's test"
        yield (
            f"Methods were ranked on each dataset, and compared by {tests}{cite('ranks')}. Each "
            f"was also compared with {prose.short(survey.names[survey.reference])} by Wilcoxon's "
            "two-sided signed-rank test, with Holm's correction over the methods."
        )
