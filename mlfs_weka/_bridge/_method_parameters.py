"""A scorer or learner with other values for its own parameters."""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from mlfs_weka._bridge._python_part import GlobalScorer, LocalScorer, PythonPart
from mlfs_weka._errors import InputError


def with_parameters(method: Any, values: Mapping[str, Any]) -> Any:
    """Return a copy of a function, a wrapped one, an estimator or a built-in scorer's name."""
    if isinstance(method, PythonPart):
        source = with_parameters(method.source, values)
        source = GlobalScorer(source) if method.is_global else source
        return PythonPart.of(
            "learner" if "learner" in method.kind else "scorer", source, method.name
        )
    if isinstance(method, LocalScorer | GlobalScorer):
        return replace(method, function=with_parameters(method.function, values))
    if isinstance(method, str) and method.lower().split()[:1] == ["l21"] and [*values] == ["alpha"]:
        return f"l21 alpha={values['alpha']}"
    try:
        if hasattr(method, "set_params"):
            from sklearn.base import clone

            return clone(method).set_params(**values)
        if callable(method):
            inspect.signature(method).bind_partial(None, None, **values)
            return partial(method, **values)
        cause = "of the built-in scorers only l21 has one, alpha"
    except (TypeError, ValueError) as error:
        cause = str(error).rstrip(".")
    name = getattr(method, "__name__", method)
    raise InputError(f"{name} cannot take the parameters {', '.join(values)}: {cause}.")
