"""Comparisons of one dataset and studies of many.

``plan`` says what is to be done, ``run`` does and stores it, ``analysis`` turns the results into
numbers, and ``report`` shows them. Only the first two need Java.
"""

from mlfs_weka._study import _released
from mlfs_weka._study._compare import compare
from mlfs_weka._study._comparison import Comparison
from mlfs_weka._study._run_study import run_study
from mlfs_weka._study._study import Study

__all__ = ["Comparison", "Study", "compare", "run_study"]

_released.answer_to_old_names()
