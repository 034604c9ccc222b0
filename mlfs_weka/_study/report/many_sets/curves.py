"""Which of a study's curves are drawn together."""

from collections.abc import Iterator, Sequence
from functools import partial

from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.plan.measure import Measure
from mlfs_weka._study.plan.setting import Setting, brief_names
from mlfs_weka._study.report import drawing, prose
from mlfs_weka._study.report.drawing import Picture
from mlfs_weka._study.report.many_sets import figures, tables
from mlfs_weka._study.report.many_sets.figures import Panel
from mlfs_weka._study.report.parts import Part

_ACROSS, _DOWN = 3, 4
_Groups = dict[str, dict[str, Setting]]


def by_classifier(survey: Survey) -> Iterator[Part]:
    selections = {s: s._replace(learner="", method="") for s in survey.models}
    names = brief_names(list(selections.values()))
    groups: _Groups = {}
    for setting, selection in selections.items():
        groups.setdefault(setting.classifier, {})[names[selection]] = setting
    caption = "Each method against the features kept, as a mean over datasets."
    yield from _means(survey, "curves", caption, groups)


def adaptations(survey: Survey) -> Iterator[Part]:
    groups: _Groups = {}
    for method, rival in survey.rivalries.items():
        lines = groups.setdefault(f"{rival.learner}, {method.method}", {})
        lines[f"base learner, local {rival.scorer}"] = rival
        lines[str(method._replace(method="adaptation"))] = method
    caption = (
        "Adaptation methods on a global set, each against the base learner that it resembles with "
        "local selection, as means over datasets."
    )
    yield from _means(survey, "adaptations", caption, groups)
    if groups:
        yield tables.adaptations(survey)


def by_dataset(survey: Survey, measure: Measure) -> Iterator[Part]:
    panels = []
    for sweep in survey.sweeps:
        lines = {survey.names[s]: s for s in sweep.settings() if s in survey.names}
        panels.append(Panel(sweep.plan.name, measure, lines, [sweep]))
    caption = (
        f"{measure.title} ({prose.direction(measure)}) against the features kept, on each dataset."
    )
    yield from _pictures(survey, f"curves-{measure.name}", caption, panels, _ACROSS)


def _means(survey: Survey, name: str, caption: str, groups: _Groups) -> Iterator[Part]:
    """A column for each group and a row for each measure. One group's measures share rows."""
    caption += " A dataset with fewer than k features keeps them all."
    titles, drawn = list(groups), 0
    for first in range(0, len(titles), _ACROSS):
        some = titles[first : first + _ACROSS]
        panels = []
        for measure in survey.measures:
            for title in some:
                sweeps = survey.having(list(groups[title].values()))
                heading = f"{drawing.cut(title, 17 if len(some) > 2 else 30)}, "
                heading += prose.plural(len(sweeps), "set")
                panels.append(Panel(heading, measure, groups[title], sweeps))
        pictures = _pictures(survey, name, caption, panels, max(2, len(some)), drawn)
        drawn += len(pictures)
        yield from pictures


def _pictures(
    survey: Survey, name: str, caption: str, panels: Sequence[Panel], across: int, before: int = 0
) -> list[Picture]:
    """As many pictures as it takes for each to fit on a page."""
    drawable = [panel for panel in panels if any(panel.curves().values())]
    pictures = []
    for number, first in enumerate(range(0, len(drawable), across * _DOWN), before + 1):
        some = drawable[first : first + across * _DOWN]
        rule = prose.empty_labels(survey.plans, (panel.measure for panel in some))
        draw = partial(figures.curves, some, min(across, len(some)))
        pictures.append(Picture.of(f"{name}-{number}", caption + rule, draw))
    return pictures
