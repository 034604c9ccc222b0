"""The measures as a report knows them. A plan keeps the core's list, so reports need no Java."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlfs_weka._errors import InputError, suggestion


class Measure(NamedTuple):
    name: str
    title: str
    higher_is_better: bool = True

    def merit(self, value: float) -> float:
        """The value, turned so that more is better."""
        return value if self.higher_is_better else -value


MICRO_F = Measure("micro_f1", "Micro F")
MACRO_F = Measure("macro_f1", "Macro F")
HARMONIC_F = Measure("macro_f1_harmonic", "Harmonic macro F")
#: The measures that a report shows unless others are asked for.
F_MEASURES = {measure.name: measure.title for measure in (MICRO_F, MACRO_F)}
#: The measures that the paper compares the scopes by, in its tables of ratios and tests.
PAPER_MEASURES = {measure.name: measure.title for measure in (MICRO_F, HARMONIC_F)}

#: It is measured across folds, so no single fold has a value.
STABILITY = Measure("stability", "Stability")

_EXAMPLE_F = Measure("example_f1", "Example F")

#: Results of format 1 list no measures. These are the ones that its reports showed.
FORMAT_1_MEASURES = (
    *(MICRO_F, HARMONIC_F, MACRO_F),
    _EXAMPLE_F,
    Measure("subset_accuracy", "Subset accuracy"),
    Measure("average_precision", "Average precision"),
    Measure("hamming_loss", "Hamming loss", False),
    Measure("ranking_loss", "Ranking loss", False),
    Measure("hierarchical_f1", "Hierarchical F"),
    Measure("hierarchical_loss", "Hierarchical loss", False),
)


def in_report_order(registered: Iterable[Measure]) -> tuple[Measure, ...]:
    """The F measures come first, under the titles that reports give them."""
    first = {measure.name: measure for measure in (MICRO_F, HARMONIC_F, MACRO_F, _EXAMPLE_F)}
    return (*first.values(), *(measure for measure in registered if measure.name not in first))


def chosen(names: Iterable[str], offered: Sequence[Measure]) -> list[Measure]:
    """The measures of these names. A name may be a comma list, or ``all``."""
    known = {measure.name: measure for measure in (*offered, STABILITY)}
    found: list[Measure] = []
    for typed in (part.strip() for name in names for part in str(name).split(",")):
        name = typed.lower().replace("-", "_")
        if name not in (*known, "all"):
            raise InputError(
                f"There is no measure '{typed}'.{suggestion(name, known)} "
                f"Choose from {', '.join(known)}, or all."
            )
        found += offered if name == "all" else [known[name]]
    return list(dict.fromkeys(found))
