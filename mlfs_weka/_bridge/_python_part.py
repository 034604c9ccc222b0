"""A user's own scorer or learner as the value of an option."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mlfs_weka._bridge._fingerprint import fingerprint
from mlfs_weka._errors import InputError


@dataclass(frozen=True)
class LocalScorer:
    """A function that scores the features for one label, with a name for tables and figures.

    ``scorer=function`` is short for ``scorer=LocalScorer(function)``.

    Parameters
    ----------
    function : callable
        ``function(X, y)`` gets a label's training rows, with y of 0 and 1, and returns a finite
        score for each column of X. Higher is better. Of a pair such as ``(scores, p_values)`` the
        first counts. X is an array or a CSR matrix, as the data's own X is. The rows' weights go
        to a parameter named ``sample_weight``, if there is one.
    name : str, optional
        By default, the function's own.

    Examples
    --------
    >>> from mlfs_weka import score_features
    >>> hits = LocalScorer(lambda X, y: y @ X, name="Hits")
    >>> score_features([[1, 1], [1, 0], [0, 1]], [[1], [1], [0]], hits).tolist()
    [[2.0, 1.0]]
    """

    function: Callable[..., Any]
    name: str | None = None


@dataclass(frozen=True)
class GlobalScorer:
    """A function that sees all labels together.

    If it returns one score for each feature, it gives a global set. If it returns an array of shape
    (labels, features), as label-specific methods do, it serves both scopes.

    Parameters
    ----------
    function : callable
        ``function(X, Y)`` gets the training rows, with an array Y of shape (rows, labels) that
        holds 0, 1, and NaN where a label is unknown. The rest is as for :class:`LocalScorer`.
    name : str, optional
        By default, the function's own.

    Examples
    --------
    >>> from mlfs_weka import GlobalFeatureSelector
    >>> hits = GlobalScorer(lambda X, Y: Y.sum(axis=1) @ X)
    >>> selector = GlobalFeatureSelector(k=1, scorer=hits)
    >>> selector.fit([[0, 1], [1, 1], [1, 0]], [[1, 1], [1, 0], [0, 0]]).get_support().tolist()
    [False, True]
    """

    function: Callable[..., Any]
    name: str | None = None


class PythonPart(str):
    """A user's object as the text that Java and stored results know it by.

    The text is ``NAME <python KIND FINGERPRINT>``. It carries the object, also to other processes.
    """

    name: str
    kind: str
    source: Any
    #: The ``module:name`` that it was loaded by, if any.
    reference = ""
    #: For a function of all labels, whether it answers for each; None until a study has asked it.
    scores_each_label: bool | None = None

    @classmethod
    def of(cls, option: str, value: Any, name: str | None = None) -> Any:
        """Return the part for a function or a classifier, and any other value as it is."""
        if option == "scorer" and isinstance(value, LocalScorer | GlobalScorer):
            kind = "global" if isinstance(value, GlobalScorer) else "local"
            return _scorer(value.function, kind, name or value.name)
        if option == "scorer" and callable(value):
            return _scorer(value, "local", name)
        if option == "learner" and (hasattr(value, "fit") or callable(value)):
            return _learner(value, name)
        return value

    @property
    def is_global(self) -> bool:
        return self.kind == "global"

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        return _unpickled, (str(self), self.name, self.kind, cloudpickle.dumps(self.source))

    def __deepcopy__(self, memo: object) -> "PythonPart":
        return self


def _scorer(function: Any, kind: str, name: str | None) -> PythonPart:
    if not callable(function):
        raise InputError(f"A scorer of your own is a function, but {function!r} is none.")
    named = getattr(function, "func", function)
    return _part(function, kind, name or getattr(named, "__name__", type(named).__name__))


def _learner(learner: Any, name: str | None) -> PythonPart:
    from sklearn.base import is_regressor

    if isinstance(learner, type):
        raise InputError(f"learner is a class. Give an instance of it: {learner.__name__}().")
    regresses = hasattr(learner, "__sklearn_tags__") and is_regressor(learner)
    if regresses or not (hasattr(learner, "fit") and hasattr(learner, "predict")):
        raise InputError(
            f"learner is {learner!r}, which is no classifier. Give one with fit and predict."
        )
    kind = "weighted-learner" if _takes_weights(learner) else "learner"
    has_repr = type(learner).__repr__ is not object.__repr__
    described = " ".join(repr(learner).split()) if has_repr else ""
    # A text with an address in it would differ from run to run.
    is_fit_to_show = 0 < len(described) <= 60 and " at 0x" not in described
    own_name = described.removesuffix("()") if is_fit_to_show else type(learner).__name__
    return _part(learner, kind, name or own_name)


def _takes_weights(learner: Any) -> bool:
    from sklearn import get_config
    from sklearn.utils.metadata_routing import get_routing_for_object
    from sklearn.utils.validation import has_fit_parameter

    if has_fit_parameter(learner, "sample_weight"):
        return True
    routes = get_config()["enable_metadata_routing"]
    return bool(routes and get_routing_for_object(learner).consumes("fit", ["sample_weight"]))


def _part(source: Any, kind: str, name: str, text: str | None = None) -> PythonPart:
    part = PythonPart(text or f"{name} <python {kind} {fingerprint(source)}>")
    part.name, part.kind, part.source = name, kind, source
    return part


def _unpickled(text: str, name: str, kind: str, source: bytes) -> PythonPart:
    import pickle

    return _part(pickle.loads(source), kind, name, text)
