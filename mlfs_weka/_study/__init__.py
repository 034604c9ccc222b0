"""Studies of many datasets. A comparison is a study of one.

``plan`` says what is to be done, ``run`` does and stores it, ``analysis`` turns the results into
numbers, and ``report`` shows them. Only the first two need Java.
"""

from mlfs_weka._study._compare import compare
from mlfs_weka._study._comparison import Comparison
from mlfs_weka._study._run_study import run_study
from mlfs_weka._study._study import Study

__all__ = ["Comparison", "Study", "compare", "run_study"]
