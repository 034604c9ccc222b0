"""Serves a linear model with NumPy alone. It is the twin of the Java code that predicts."""

from mlfs_tagger._errors import InputError, NoticeWarning
from mlfs_tagger._reasons import Explanation
from mlfs_tagger._tagger import Tagger

__all__ = ["Explanation", "InputError", "NoticeWarning", "Tagger"]
