"""A study in words."""

from collections.abc import Iterable, Iterator, Sequence

from mlfs_weka._study.analysis.method_ranks import MethodRanks
from mlfs_weka._study.analysis.statistics import ALPHA, lead
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.plan.setting import GLOBAL, LOCAL, Setting
from mlfs_weka._study.report import prose, protocol
from mlfs_weka._study.report.citations import cite
from mlfs_weka._study.report.prose import listed, plural

#: Below this many datasets Wilcoxon's test has little power.
FEW_DATASETS = 20


def overview(survey: Survey) -> str:
    """Random scores are a control, so they count in neither sentence."""
    scopes = _scopes(survey)
    several = len({setting.scorer for setting in survey.models} - {""}) > 1
    best = _best(survey) if several or survey.focus.measures or not scopes else ""
    if not scopes and not best:
        return "No two methods have finished on the same dataset, so there is nothing to compare."
    return f"{scopes} {best}".strip()


def _scopes(survey: Survey) -> str:
    real = (row for row in survey.ratios if not survey.is_control(row["scorer"]))
    ratios = [row["micro_f1_ratio"] for row in real if row["micro_f1_ratio"] is not None]
    if not ratios:
        return ""
    leads = [lead(ratio, 1) for ratio in ratios]
    return (
        f"By micro F, local selection is ahead in {leads.count(1):,} of "
        f"{plural(len(ratios), 'comparison')} and global selection in {leads.count(-1):,}; "
        f"the mean ratio is {sum(ratios) / len(ratios):.3f}."
    )


def _best(survey: Survey) -> str:
    measure = survey.measures[0]
    if not (ranked := survey.ranks(measure)):
        return ""
    pairs = zip(ranked.test.ranks, ranked.settings, strict=True)
    real = [(rank, setting) for rank, setting in pairs if not survey.is_control(setting.scorer)]
    if not real:
        return "Only random scores were tried, and they are a control."
    top = min(real)[0]
    best = "; ".join(prose.short(survey.names[s]) for rank, s in real if rank == top)
    text = f"By {prose.named(measure)}, the best average rank is {top:.2f}: {best}."
    if ranked.test.p is not None and ranked.test.p >= ALPHA:
        text += f" Friedman's test does not tell the methods apart (p = {ranked.test.p:.3f})."
    return text


def method_count(survey: Survey, settings: Sequence[Setting]) -> str:
    controls = sum(survey.is_control(setting.scorer) for setting in settings)
    methods = plural(len(settings) - controls, "method")
    return f"{methods} and {plural(controls, 'random control')}" if controls else methods


def unfinished(survey: Survey) -> str:
    failed = sum(len(sweep.failures) for sweep in survey.sweeps)
    waiting = sum(len(sweep.missing()) for sweep in survey.sweeps) - failed
    counts = {"failed": failed, "not run yet": waiting}
    return " ".join(f"{plural(n, 'task')} {state}." for state, n in counts.items() if n)


def power_warning(counts: Iterable[int]) -> str:
    fewest = min(counts)
    if fewest >= FEW_DATASETS:
        return ""
    hopeless = f" With fewer than 6, no p-value can fall below {ALPHA}." if fewest < 6 else ""
    return (
        f"Some of these tests rest on only {plural(fewest, 'dataset')}. With fewer than "
        f"{FEW_DATASETS} the test has little power, so a large p-value says little.{hopeless}"
    )


def friedman(survey: Survey, ranked: MethodRanks) -> str:
    test = ranked.test
    text = f"{method_count(survey, ranked.settings)} on {plural(len(ranked.sweeps), 'dataset')}."
    if test.p is None:
        text += " Friedman's test needs three methods, two datasets and some difference."
    else:
        p = "p < 0.001" if test.p < 0.001 else f"p = {test.p:.3f}"
        text += (
            f" Friedman's chi-squared is {test.statistic:.2f} with {len(ranked.settings) - 1} "
            f"degrees of freedom, {p}: "
        )
        text += "the methods differ." if test.p < ALPHA else "it does not tell them apart."
    left_out = [s.plan.name for s in survey.sweeps if all(s is not r for r in ranked.sweeps)]
    left_out += [prose.short(str(s)) for s in survey.contenders if s not in ranked.settings]
    if left_out:
        text += f" Left out, because ranks need every method on every set: {'; '.join(left_out)}."
    if survey.contenders != survey.comparable:
        text += " The random control is not ranked."
    return text


def _grids(survey: Survey) -> str:
    """A grid that only ends sooner than another, for want of features, is the same grid."""
    grids = [list(plan.grid) for plan in survey.plans]
    whole = [
        ks
        for ks, sweep in zip(grids, survey.sweeps, strict=True)
        if sweep.shares[-1] < 1 or not any(ks == other[: len(ks)] != other for other in grids)
    ]
    fewer = ", or all of them where a dataset has fewer" if len(whole) < len(grids) else ""
    return listed(map(protocol.sizes, whole), "or") + fewer


def methods(survey: Survey) -> str:
    plans = survey.plans
    sentences = [
        f"We studied feature selection on {plural(len(plans), 'multi-label dataset')}.",
        *_learning(survey),
        *_selecting(survey),
        f"We tried {_grids(survey)}.",
        protocol.budgets(plans),
        f"We evaluated with {prose.by_dataset(plans, prose.validation)}.",
        protocol.measures(plans, any(sweep.stabilities for sweep in survey.sweeps)),
        *_other_options(survey),
        *_tests(survey),
        protocol.software(plans),
    ]
    return " ".join(filter(None, sentences))


def _described(survey: Survey, field: str) -> list[str]:
    names = (getattr(setting, field) for plan in survey.plans for setting in plan.settings)
    return [protocol.described(name, survey.plans) for name in dict.fromkeys(names) if name]


def _learning(survey: Survey) -> Iterator[str]:
    by_default = (plan for plan in survey.plans if any(not s.method for s in plan.settings))
    defaults = (protocol.transformation(plan, "") for plan in by_default)
    yield f"Labels were learnt by {listed([*defaults, *_described(survey, 'method')])}."
    if learners := _described(survey, "learner"):
        yield f"The base {'learners were' if learners[1:] else 'learner was'} {listed(learners)}."


def _selecting(survey: Survey) -> Iterator[str]:
    settings = [setting for plan in survey.plans for setting in plan.settings]
    yield f"Features were ranked on training rows only, by {listed(_described(survey, 'scorer'))}."
    yield protocol.binning(survey.plans)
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


def _other_options(survey: Survey) -> Iterator[str]:
    users: dict[str, list[str]] = {}
    for plan in survey.plans:
        for option in protocol.other_options(plan):
            users.setdefault(option, []).append(plan.name)
    for option, names in users.items():
        where = "all datasets" if len(names) == len(survey.plans) else listed(names)
        yield f"We used {option} on {where}."


def _tests(survey: Survey) -> Iterator[str]:
    """Only those that the report holds."""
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
