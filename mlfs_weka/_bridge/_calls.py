"""Calls to Java whose options may hold a user's own scorer or learner."""

import json
from typing import Any

from mlfs_weka._bridge._callbacks import Callbacks
from mlfs_weka._bridge._options import Options, parts_in, texts
from mlfs_weka._bridge._watcher import wait


def run(
    start: Any,
    *arguments: Any,
    options: Options,
    dense: bool | None = None,
    fitted: list[Any] | None = None,
) -> Any:
    """Return the result of ``start(*arguments, options)``, a Java method that gives a ``Call``.

    The classifiers that it fits are added to ``fitted``. ``dense`` is the form of X that the
    user's code expects, if that is known.
    """
    given = texts(options)
    callbacks = Callbacks(parts_in(given), [] if fitted is None else fitted, dense)
    return wait(start(*arguments, json.dumps(given)), callbacks.do)
