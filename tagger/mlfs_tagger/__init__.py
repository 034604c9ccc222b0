"""Serves a linear model with NumPy alone. It is the twin of the Java code that predicts."""

import importlib
from typing import TYPE_CHECKING, Any

from mlfs_tagger._errors import InputError, NoticeWarning

if TYPE_CHECKING:
    from mlfs_tagger._reasons import Explanation
    from mlfs_tagger._tagger import Tagger

# Imported on first use, so that mlfs_weka can share the errors without waiting for NumPy.
_EXPORTS = {"Explanation": "_reasons", "Tagger": "_tagger"}

__all__ = ["Explanation", "InputError", "NoticeWarning", "Tagger"]


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(importlib.import_module(f"{__name__}.{_EXPORTS[name]}"), name)
