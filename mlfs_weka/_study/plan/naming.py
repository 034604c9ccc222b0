"""The names that reports give to scorers, learners, aggregations and methods."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError
from mlfs_weka._study.plan.plan import Term


class Naming:
    """Gives each value one display name, which no other value has."""

    def __init__(self, wanted: Mapping[str, str]) -> None:
        self._wanted = wanted
        self._shown: dict[str, str] = {}
        self.terms: dict[str, Term] = {}

    def of(self, option: str, value: Any) -> str:
        text = canonical(option, value)
        if text not in self._shown:
            term = _term(option, text, value)
            name = self._wanted.get(term.value, term.value)
            numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
            self._shown[text] = next(free for free in numbered if free not in self.terms)
            self.terms[self._shown[text]] = term
        return self._shown[text]


def canonical(option: str, value: Any) -> str:
    return _bridge.check({option: value})[option][0]


def check_names(names: Any) -> dict[str, str]:
    if not isinstance(names, Mapping) or not all(
        isinstance(text, str) and text.strip() for pair in names.items() for text in pair
    ):
        raise InputError(
            "'names' pairs each value with the text to show for it, such as jmi with \"JMI\"."
        )
    return {" ".join(value.split()): name for value, name in names.items()}


def check_used(names: Mapping[str, str], terms: Iterable[Term]) -> None:
    """Refuse a name that would show nowhere, since that is a slip of the pen."""
    values = list(dict.fromkeys(term.value for term in terms))
    for value, name in names.items():
        if value not in values and name not in values:
            raise InputError(
                f"'{value}' is given a name, but is no scorer, learner, aggregation or method "
                f"here. Name one of: {', '.join(values)}."
            )


def _term(option: str, text: str, typed: Any) -> Term:
    if isinstance(text, _bridge.PythonPart):
        return Term(text.name, _own_prose(option, text.source))
    if "." in text:
        # A Weka command line keeps its typed form: the canonical one spells out every default.
        return Term(" ".join((typed if isinstance(typed, str) else text).split()))
    return Term(text, _bridge.scorer_facts(text)["title"] if option == "scorer" else "")


def _own_prose(option: str, source: Any) -> str:
    """A paper must not call a library's work its own."""
    is_scikit_learn = str(getattr(source, "__module__", "")).startswith("sklearn.")
    name = getattr(source, "__name__", type(source).__name__)
    if option == "scorer":
        return f"scikit-learn's {name}" if is_scikit_learn else "our own function"
    if not is_scikit_learn:
        return f"the classifier {name}"
    with_parameters = " ".join(repr(source).split()).removesuffix("()")
    # A text with an address in it would differ from run to run.
    return f"scikit-learn's {name if ' at 0x' in with_parameters else with_parameters}"
