"""The classifiers, by the names that the literature gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from mlfs_weka._errors import InputError
from mlfs_weka._estimators._classifier import Classifier
from mlfs_weka._estimators._panel import Panelled


@dataclass(eq=False, repr=False, kw_only=True)
class _PerLabel(Classifier):
    learner: Any = None
    balanced: bool = False
    auto: bool = False
    optimize: str = "micro_f1"
    vocabulary: Any = None


@dataclass(eq=False, repr=False, kw_only=True)
class LocalFeatureSelectionBR(_PerLabel, Panelled):
    """Binary relevance in which every label keeps its own best features.

    Name a ``learner``, and it is fitted as it is. Name none, and the model tunes itself.

    Parameters
    ----------
    k : int or str, optional
        Features to keep: a count, a share such as ``"10%"``, or ``"all"``. With a learner or a
        scorer the default is 10%; otherwise the model finds its own size.
    scorer : str, function or ASEvaluation, optional
        A name that ``--scorer`` takes: ``infogain``, ``chi2``, ``jmi`` and others; a function
        ``f(X, y)`` of your own (see :class:`LocalScorer`); or a Weka attribute evaluator, as its
        command line or as a python-weka-wrapper3 object.
    binarize : bool, default=False
        Score numeric features as zero or non-zero, without discretising them.
    learner : str, classifier or list, optional
        ``logistic``, ``linear-svm``, ``j48``, ``naive-bayes``, ``ibk``, ``libsvm``, ``adaboost``,
        any scikit-learn classifier, or a Weka classifier, as its command line or as a
        python-weka-wrapper3 object. With ``auto``, a list for each label to choose from.
    balanced : bool, default=False
        Weight each label's two classes equally. Such a model is a plain one.
    decide : str, default="threshold"
        Which labels a row gets: ``threshold``, ``top:N`` or ``metalabeler``.
    auto : bool, default=False
        Take ``k`` as a limit, and tune the model even if a learner is named.
    budget : int, optional
        Fit a linear model with at most this many features a label on average, each spent where
        it gains most. It tunes itself, and takes the place of ``k``, ``scorer`` and ``learner``.
    columns : int, optional
        Read at most this many input columns for all labels together: a panel. A text, list,
        vector or category is one column. Like ``budget``, with which it goes, it tunes itself.
    costs : path, list, dict or DataFrame, optional
        For a panel, each column's price. A table has ``column``, ``cost`` and optionally
        ``group``, whose columns are paid for once. A column without a price is not used.
    max_cost : float, optional
        Read only a panel of columns that cost at most this much together.
    keep : str, int or list, optional
        Columns, by name or position, that every label gets without a penalty. The others are
        selected given them. They count against ``columns``, ``max_cost`` and ``budget``.
    optimize : {"micro_f1", "macro_f1", "micro_auprc"}, default="micro_f1"
        What tuning aims at.
    vocabulary : path, data frame or dict, optional
        The labels' names, synonyms and descriptions: a table whose first column is the tag, a
        SKOS file, or a dict from tag to a name or to several. If y lists tags, those that no row
        has become labels too.
    random_state : int, RandomState or None, default=1
        The seed of every random choice.
    n_jobs : int, optional
        Threads, by default all cores. Results do not depend on it.
    verbose : bool, default=False
        Show a progress bar.

    Attributes
    ----------
    selected_features_ : DataFrame
        Columns label, rank, feature, score, weight, term and shape.
    panel_ : DataFrame
        The input columns that it reads, of which :meth:`get_support` gives a mask.
    estimate_ : dict or None
        Of a tuned model: the ``measure``, its held-out ``value``, and what the best ``constant``
        answer gets.
    choices_ : DataFrame
        Of a tuned model, each label's k, learner, cost and threshold.
    label_names_ : list of str
        The columns of what :meth:`predict` returns.

    Examples
    --------
    >>> X, Y = [[0, 1, 1], [0, 1, 0], [1, 0, 1], [0, 0, 0]], [[1, 1], [1, 0], [0, 1], [0, 0]]
    >>> model = LocalFeatureSelectionBR(k=1, learner="logistic").fit(X, Y)
    >>> model.selected_features_.feature.tolist()
    ['x1', 'x2']
    >>> model.predict([[1, 1, 0]]).tolist()
    [[1, 0]]
    """

    budget: int | None = None

    _FIXED: ClassVar[dict[str, str]] = {"method": "br", "scope": "local"}


@dataclass(eq=False, repr=False, kw_only=True)
class LocalFeatureSelectionLCN(_PerLabel, Panelled):
    """A local classifier per node of a hierarchy, each with its own k best features.

    A label is predicted only if all its parents are. The other parameters are those of
    :class:`LocalFeatureSelectionBR`.

    Parameters
    ----------
    hierarchy : dict, optional
        From each child label to its parents, by name or by column position. By default, that of
        the :class:`Dataset` that it is fitted on.
    negatives : {"siblings", "all"}, default="siblings"
        A node trains on the rows that have its parents, or on all rows.
    """

    hierarchy: Mapping[Any, Any] | None = None
    negatives: str = "siblings"
    budget: int | None = None

    _FIXED: ClassVar[dict[str, str]] = {"method": "lcn", "scope": "local"}


@dataclass(eq=False, repr=False, kw_only=True)
class LocalFeatureSelectionChain(_PerLabel):
    """A classifier chain in which earlier labels compete with the features for a link's k places.

    The other parameters are those of :class:`LocalFeatureSelectionBR`, but a chain is plain: it
    refuses ``auto`` and has no ``budget``, panel or ``keep``.

    Parameters
    ----------
    order : list, "frequency" or "random", optional
        Every label once, by name or by column position. By default, column order.
    """

    order: Sequence[str | int] | str | None = None

    _FIXED: ClassVar[dict[str, str]] = {"method": "chain"}


@dataclass(eq=False, repr=False, kw_only=True)
class GlobalFeatureSelectionBR(_PerLabel):
    """Binary relevance on one set of k features for all labels.

    The other parameters are those of :class:`LocalFeatureSelectionBR`, less ``budget``, ``keep``
    and those of a panel. Its ``scorer`` may also rank for all labels together, as ``pmu`` and a
    :class:`GlobalScorer` do.

    Parameters
    ----------
    aggregation : str, default="mean"
        How the labels' scores become one set: ``mean``, ``min``, ``max``, ``round-robin``,
        ``round-robin-next``, ``rand-robin`` or ``coverage``.
    """

    aggregation: str = "mean"

    _FIXED: ClassVar[dict[str, str]] = {"method": "br", "scope": "global"}


@dataclass(eq=False, repr=False, kw_only=True)
class GlobalFeatureSelectionLCN(_PerLabel):
    """A local classifier per node of a hierarchy, on one set of k features for all nodes.

    It has the parameters of :class:`LocalFeatureSelectionLCN`, and the ``aggregation`` of
    :class:`GlobalFeatureSelectionBR`.
    """

    hierarchy: Mapping[Any, Any] | None = None
    negatives: str = "siblings"
    aggregation: str = "mean"

    _FIXED: ClassVar[dict[str, str]] = {"method": "lcn", "scope": "global"}


@dataclass(eq=False, repr=False, kw_only=True)
class GlobalFeatureSelectionAdaptation(Classifier):
    """One model for all labels, on one set of k features: the baselines of algorithm adaptation.

    It has the parameters of :class:`GlobalFeatureSelectionBR`, less ``learner``, ``balanced``,
    ``auto`` and ``optimize``.

    Parameters
    ----------
    method : {"mlknn", "ml-c45", "adaboost-mh"}, default="mlknn"
    neighbours : int, default=10
        With ``mlknn``, how many of the nearest rows vote.
    """

    method: str = "mlknn"
    neighbours: int = 10
    aggregation: str = "mean"

    _FIXED: ClassVar[dict[str, str]] = {"scope": "global"}

    def _options(self) -> dict[str, Any]:
        if self.method not in ("mlknn", "ml-c45", "adaboost-mh"):
            raise InputError(f"method is {self.method!r}. Choose mlknn, ml-c45 or adaboost-mh.")
        return super()._options()
