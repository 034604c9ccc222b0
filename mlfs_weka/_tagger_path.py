"""Makes ``mlfs_tagger`` importable where Python reads no ``.pth`` file of ours.

That is so after ``pip install --target``, and for a checkout on ``PYTHONPATH``.
"""

import sys
from importlib.util import find_spec
from pathlib import Path

if find_spec("mlfs_tagger") is None:
    _package = Path(__file__).resolve().parent
    _bundled = _package / "_bundled"
    sys.path.append(str(_bundled if _bundled.is_dir() else _package.parent / "tagger"))
