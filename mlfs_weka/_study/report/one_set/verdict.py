"""One dataset in words: the verdict, and the advice on k."""

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.statistics import Interval
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.plan.plan import Plan
from mlfs_weka._study.plan.setting import GLOBAL, LOCAL, Setting
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.table import percent


def headline(found: Findings) -> str:
    if found.winner:
        return f"{found.winner.capitalize()} selection wins"
    if found.interval("micro_f1"):
        return "The folds do not tell local and global selection apart"
    lead = round(
        (found.average(LOCAL, "micro_f1") or 0) - (found.average(GLOBAL, "micro_f1") or 0), 12
    )
    if lead == 0:
        return "Local and global selection tie on the test rows"
    return f"{'Local' if lead > 0 else 'Global'} selection is ahead on the test rows"


def subject(found: Findings) -> str:
    """The dataset, and the method if a reader could think of another."""
    return " with ".join(filter(None, [found.plan.name, prose.short(found.subject)]))


def tuned_alone(plan: Plan) -> str:
    """For the end of a text that sets a budget beside models that lack its advantage."""
    if not plan.sizes or plan.option("auto"):
        return ""
    owners = prose.listed(f"the {Setting(scope)}'s" for scope in plan.sizes)
    return f" Only {owners} thresholds and regularisation are tuned."


def evidence(found: Findings) -> str:
    local, shared = (found.average(scope, "micro_f1") or 0 for scope in (LOCAL, GLOBAL))
    return (
        f"{f'with {lead}, ' if (lead := prose.short(found.subject)) else ''}over the grid of k, "
        f"micro F averages {local:.3f} local against {shared:.3f} global, "
        f"a difference of {local - shared:+z.3f} ({_doubt(found.interval('micro_f1'))})"
    )


def _doubt(interval: Interval | None) -> str:
    if interval is None:
        return "one split gives no interval"
    return f"95% interval {interval.low:+z.3f} to {interval.high:+z.3f}"


def further_findings(survey: Survey, found: Findings) -> list[str]:
    return [
        sentence for sentence in (_strongest_aggregation(found), _best(survey, found)) if sentence
    ]


def _strongest_aggregation(found: Findings) -> str:
    """Against a weak aggregation alone, local selection looks better than it is."""
    strongest, *others = found.aggregations
    if not others:
        return ""
    tried = f"of the {len(found.aggregations)} measured"
    if found.screened_out:
        tried += f" in full (after a first trial of {len(found.screened_out)} more)"
    if strongest == found.contest:
        return f"That is against {strongest.aggregation}, the strongest aggregation {tried}."
    local, shared = (found.sweep.average(s, "micro_f1") or 0 for s in (strongest.local, strongest))
    return (
        f"That is against {found.contest.aggregation} aggregation. The strongest {tried} is "
        f"{strongest.aggregation}, with {shared:.3f}, which leaves a difference of "
        f"{local - shared:+z.3f} ({_doubt(found.interval('micro_f1', strongest))})."
    )


def _best(survey: Survey, found: Findings) -> str:
    fair = found.best_first([s for s in survey.selecting if s in survey.contenders])
    if len(survey.selecting) <= len(found.scopes) or not fair:
        return ""
    return (
        f"Of {prose.plural(len(fair), 'method')}, the best by micro F is "
        f"{prose.short(survey.names[fair[0]])}, with "
        f"{found.sweep.average(fair[0], 'micro_f1') or 0:.3f}."
        + (tuned_alone(found.plan) if fair[0].scope in found.plan.sizes else "")
    )


def verdict(survey: Survey, found: Findings) -> str:
    return " ".join([f"{headline(found)}: {evidence(found)}.", *further_findings(survey, found)])


def advice(found: Findings) -> str:
    good, best = found.smallest_good(), found.best()
    where = " on the validation file" if found.plan.option("validation") else ""
    start = f"With {lead}, the" if (lead := prose.short(found.subject)) else "The"
    text = (
        f"{start} smallest k within 1% of the grid's best micro F{where} "
        f"({best[found.deciding] or 0:.3f}) is {good['k']:,} ({percent(good['share'])}), with "
        f"{good['scope']} selection. That model needs {round(good['distinct_features']):,} of the "
        f"{good['features']:,} columns."
    )
    if where:
        text += f" On the test rows it has {good['micro_f1'] or 0:.3f}."
    if len(found.sweep.shares) > 1 and good["share"] == found.sweep.shares[0] and good["k"] > 1:
        text += " It is the grid's smallest, so a smaller k may do too."
    if found.baseline:
        text += f" All features give {found.baseline['micro_f1'] or 0:.3f}."
    return text
