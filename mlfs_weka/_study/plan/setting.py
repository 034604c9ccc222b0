"""One way to select and learn, which a sweep follows over its grid of k."""

from collections.abc import Sequence
from typing import NamedTuple

LOCAL = "local"
GLOBAL = "global"
#: The labels share a number of features, and the grid's sizes are their average.
BUDGET = "budget"
#: A panel of so many input columns, and one of at most such a price.
COLUMNS, MAX_COST = "columns", "max-cost"
#: The scopes whose size is not k but the option of their own name. Each has a list of sizes.
SIZED = (BUDGET, COLUMNS, MAX_COST)
#: No selection: the line that the others are measured against.
ALL_FEATURES = "all"
#: No model: D1 and D2, which describe a local and a global selection together.
OVERLAP = "overlap"

_SCOPE_NAMES = {ALL_FEATURES: "all features", OVERLAP: "D1 and D2"}
_SCOPE_NAMES |= {COLUMNS: "panel", MAX_COST: "priced panel"}

#: The scorer that shows what chance gives. It is a control, and no contender.
CONTROL = "random"

#: The learners that are quick to fit, and give each feature a weight.
LINEAR_LEARNERS = ("logistic", "linear-svm")

#: The methods that fit all labels at once on a global set, each with the learner that the paper
#: holds it against.
ADAPTATION_RIVALS = {"mlknn": "ibk", "ml-c45": "j48", "adaboost-mh": "adaboost"}


class Setting(NamedTuple):
    """A field is empty where it has no effect, so that equal work is done once.

    The fields after the scope hold display names. A plan's ``terms`` say what they stand for.
    """

    scope: str
    learner: str = ""
    scorer: str = ""
    aggregation: str = ""
    #: Empty for the dataset's default, which lets flat and hierarchical sets share a table.
    method: str = ""

    @property
    def classifier(self) -> str:
        """The learner and the method in one name."""
        if self.learner and self.method:
            return f"{self.learner} ({self.method})"
        return self.learner or self.method

    @property
    def size_option(self) -> str:
        return self.scope if self.scope in SIZED else "k"

    @property
    def local(self) -> "Setting":
        """The same classifier and scorer with local selection."""
        return self._replace(scope=LOCAL, aggregation="")

    @property
    def overlap(self) -> "Setting":
        return self._replace(scope=OVERLAP, learner="")

    @property
    def baseline(self) -> "Setting":
        return Setting(ALL_FEATURES, self.learner, method=self.method)

    def __str__(self) -> str:
        scope = _SCOPE_NAMES.get(self.scope, self.scope)
        selection = " ".join(filter(None, [scope, self.scorer, self.aggregation]))
        return ", ".join(filter(None, [self.classifier, selection]))


def brief_names(settings: Sequence[Setting]) -> dict[Setting, str]:
    """Each setting's name without the parts that all of them share. The scorer always stays."""
    selecting = [setting for setting in settings if setting.scorer]
    shared: dict[str, str] = {}
    if len({setting.classifier for setting in settings}) == 1:
        shared |= {"learner": "", "method": ""}
    if len({setting.aggregation for setting in selecting} - {""}) == 1:
        shared["aggregation"] = ""
    scope = {"scope": ""} if len({setting.scope for setting in selecting}) == 1 else {}
    return {s: str(s._replace(**shared, **(scope if s.scorer else {}))) for s in settings}
