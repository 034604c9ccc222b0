"""What a study's report dwells on. It changes no task, so ``mlfs report`` can choose another."""

from collections.abc import Sequence
from typing import NamedTuple

from mlfs_weka._errors import InputError, suggestion
from mlfs_weka._study.plan.measure import chosen
from mlfs_weka._study.plan.plan import Plan
from mlfs_weka._study.plan.setting import OVERLAP, Setting, brief_names


class Focus(NamedTuple):
    #: The measures that get tables, ranks and curves. Without any, the paper's two.
    measures: Sequence[str] = ()
    #: The method that wins and losses are counted against. Without one, the first.
    against: str = ""
    #: What every LaTeX label starts with. Without it, the study's name and a digest.
    latex_label: str = ""

    def check(self, plans: Sequence[Plan]) -> None:
        chosen(self.measures, plans[0].measures)
        self.reference(plans)

    def reference(self, plans: Sequence[Plan]) -> Setting | None:
        """The method of this name, or else the first with a scorer or learner of this name."""
        if not self.against:
            return None
        owners = {s: plan for plan in plans for s in plan.settings if s.scope != OVERLAP}
        names = brief_names(list(owners))
        whole = [s for s in owners if self.against in (names[s], str(s))]
        partly = [
            setting
            for setting, plan in owners.items()
            if self.against in (*setting, *(plan.term(part).value for part in setting))
        ]
        if not whole + partly:
            raise InputError(
                f"against names '{self.against}', which is no method of this study."
                f"{suggestion(self.against, names.values())} "
                f"Choose from: {'; '.join(names.values())}."
            )
        return (whole + partly)[0]
