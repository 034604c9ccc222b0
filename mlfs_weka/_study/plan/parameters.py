"""The values that a study lists for its methods' own parameters."""

from collections.abc import Iterable, Mapping
from itertools import product
from math import prod
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError
from mlfs_weka._study.plan.naming import canonical
from mlfs_weka._study.plan.plan import Options, Variant

#: By method, and then by parameter.
Parameters = dict[str, dict[str, list[Any]]]

_MOST_VARIANTS = 1000


def check_parameters(given: Any) -> Parameters:
    if not isinstance(given, Mapping) or not all(isinstance(v, Mapping) for v in given.values()):
        raise InputError(
            "'parameters' gives each method a table of its own, as in "
            "parameters = { l21 = { alpha = [0.01, 0.1] } }."
        )
    found = {str(m): {str(p): _listed(v) for p, v in own.items()} for m, own in given.items()}
    for method, own in found.items():
        if not own or not all(own.values()):
            raise InputError(f"The parameters of {method} lack a value. List at least one.")
    return found


def key_of(option: str, value: Any, parameters: Parameters) -> str | None:
    """The name under which a scorer, learner or method has parameters."""
    if value is None or isinstance(value, list):
        return None
    text = canonical(option, value)
    names = (text.reference, text.name) if isinstance(text, _bridge.PythonPart) else (text,)
    return next((name for name in names if name in parameters), None)


def variants(options: Options, parameters: Parameters) -> list[Variant]:
    """Every combination of the values that concern one setting."""
    axes: dict[tuple[str, str, str], list[Any]] = {}
    for option in ("scorer", "learner", "method"):
        if key := key_of(option, options.get(option), parameters):
            axes |= {(option, key, name): values for name, values in parameters[key].items()}
    if (count := prod(len(values) for values in axes.values())) > _MOST_VARIANTS:
        raise InputError(
            f"The parameters make {count:,} combinations. List {_MOST_VARIANTS:,} or fewer."
        )
    names = [name for _, _, name in axes]
    found = []
    for values in product(*axes.values()) if axes else ():
        shown, by_option = {}, dict[str, Options]()
        for (option, key, name), value in zip(axes, values, strict=True):
            shown[name if names.count(name) == 1 else f"{key} {name}"] = str(value)
            by_option.setdefault(option, {})[name] = value
        changed = by_option.pop("method", {})
        if changed.keys() - {"neighbours"}:
            raise InputError("Of the methods, only mlknn has a parameter, which is neighbours.")
        changed |= {o: _bridge.with_parameters(options[o], own) for o, own in by_option.items()}
        found.append(Variant(shown, changed))
    return found


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
