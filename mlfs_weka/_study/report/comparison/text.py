"""A comparison in words: its verdict, its advice on k and its methods paragraph."""

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.statistics import Interval
from mlfs_weka._study.plan.setting import BUDGET, GLOBAL, LOCAL, brief_names
from mlfs_weka._study.report import prose, protocol
from mlfs_weka._study.report.citations import cite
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


def lead_scorer(found: Findings) -> str:
    """The scorer that the verdict is about. It is empty if there is no other."""
    several = len({setting.scorer for setting in found.methods} - {""}) > 1
    return prose.short(found.contest.scorer) if several else ""


def subject(found: Findings) -> str:
    """The dataset, and the scorer if a reader could think of another."""
    return " with ".join(filter(None, [found.plan.name, lead_scorer(found)]))


def tuned_alone(found: Findings) -> str:
    """For the end of a text that sets a budget beside models that lack its advantage."""
    if not found.plan.budgets or found.plan.option("auto"):
        return ""
    return " Only the budget's thresholds and regularisation are tuned."


def evidence(found: Findings) -> str:
    local, shared = (found.average(scope, "micro_f1") or 0 for scope in (LOCAL, GLOBAL))
    return (
        f"{f'with {lead}, ' if (lead := lead_scorer(found)) else ''}over the grid of k, "
        f"micro F averages {local:.3f} local against {shared:.3f} global, "
        f"a difference of {local - shared:+z.3f} ({_doubt(found.interval('micro_f1'))})"
    )


def _doubt(interval: Interval | None) -> str:
    if interval is None:
        return "one split gives no interval"
    return f"95% interval {interval.low:+z.3f} to {interval.high:+z.3f}"


def further_findings(found: Findings) -> list[str]:
    return [sentence for sentence in (_strongest_aggregation(found), _best(found)) if sentence]


def _strongest_aggregation(found: Findings) -> str:
    """Against a weak aggregation alone, local selection looks better than it is."""
    strongest, *others = found.aggregations
    if not others:
        return ""
    tried = f"of the {len(found.aggregations)} measured"
    if found.screened_out:
        tried += f" in full, after a first trial of {len(found.screened_out)} more"
    if strongest == found.contest:
        return f"That is against {strongest.aggregation}, the strongest aggregation {tried}."
    local, shared = (found.sweep.average(s, "micro_f1") or 0 for s in (strongest.local, strongest))
    return (
        f"That is against {found.contest.aggregation} aggregation. The strongest {tried} is "
        f"{strongest.aggregation}, with {shared:.3f}, which leaves a difference of "
        f"{local - shared:+z.3f} ({_doubt(found.interval('micro_f1', strongest))})."
    )


def _best(found: Findings) -> str:
    if len(found.methods) <= len(found.scopes) or not found.contenders:
        return ""
    best = found.contenders[0]
    return (
        f"Of {prose.plural(len(found.contenders), 'method')}, the best by micro F is "
        f"{prose.short(brief_names(found.methods)[best])}, with "
        f"{found.sweep.average(best, 'micro_f1') or 0:.3f}."
        + (tuned_alone(found) if best.scope == BUDGET else "")
    )


def verdict(found: Findings) -> str:
    return " ".join([f"{headline(found)}: {evidence(found)}.", *further_findings(found)])


def advice(found: Findings) -> str:
    good, best = found.smallest_good(), found.best()
    where = " on the validation file" if found.plan.option("validation") else ""
    start = f"With {lead}, the" if (lead := lead_scorer(found)) else "The"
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


def methods(found: Findings) -> str:
    plan, contest = found.plan, found.contest
    size = plan.statistics

    def scorers(*, aggregated: bool) -> str:
        shared = (s for s in found.methods if s.scope == GLOBAL)
        own = (s.scorer for s in shared if bool(s.aggregation) == aggregated)
        return prose.listed(protocol.described(scorer, [plan]) for scorer in own)

    sentences = [
        f"We compared local and global feature selection{cite('scopes')} on {plan.name} "
        f"({', '.join(prose.plural(size[f'{n}s'], n) for n in ('row', 'feature', 'label'))}, "
        f"cardinality {size['cardinality']:.2f}), using "
        f"{protocol.transformation(plan, contest.method)}, with "
        f"{protocol.described(contest.learner, [plan])} as the base learner.",
        f"Features were ranked for each label by {scorers(aggregated=True)}, on training rows "
        "only. Local selection kept each label's own top k; global selection kept one set for all "
        f"labels, by {contest.aggregation} aggregation.",
    ]
    if rivals := prose.listed(s.aggregation for s in found.aggregations if s != contest):
        sentences.append(f"We also measured {rivals} aggregation.")
    if together := scorers(aggregated=False):
        sentences.append(f"Features were also ranked for all labels together, by {together}.")
    sentences += [
        protocol.binning([plan]),
        f"We tried {protocol.sizes(list(plan.grid))}, and evaluated with {prose.validation(plan)}.",
        protocol.budgets([plan]),
    ]
    if plan.option("auto"):
        sentences.append(
            "Each label's k (at most the one tried), threshold and regularisation were tuned by "
            f"inner cross-validation for {plan.option('optimize')}."
        )
    sentences.append(protocol.measures([plan], bool(found.sweep.stabilities)))
    if plan.folds > 1:
        sentences.append(
            "The folds' differences were tested with the corrected resampled t-test"
            f"{cite('corrected-t')}, two-sided at 0.05."
        )
    if others := protocol.other_options(plan):
        sentences.append(f"Further options were {prose.listed(others)}.")
    return " ".join(filter(None, [*sentences, protocol.software([plan])]))
