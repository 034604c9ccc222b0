"""A study in words."""

from collections.abc import Iterable, Sequence

from mlfs_weka._study.analysis.method_ranks import MethodRanks
from mlfs_weka._study.analysis.statistics import ALPHA, lead
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.plan.setting import Setting
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.prose import plural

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
