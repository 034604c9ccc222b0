"""Tables, figures and pages. Nothing here needs the JVM."""

import importlib
import threading

_WRITERS = ("matplotlib.backends.backend_pdf", "matplotlib.backends.backend_svg")


def preload(*more: str) -> None:
    """Load what a report needs while Java works, since that takes a second or two."""

    def load() -> None:
        for module in (*more, f"{__name__}.contents", *_WRITERS):
            importlib.import_module(module)
        importlib.import_module(f"{__name__}.page").compile_ahead()

    threading.Thread(target=load, name="mlfs-preload").start()
