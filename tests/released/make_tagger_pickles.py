"""Writes a release's pickled taggers with their answers: ``python make_tagger_pickles.py FILE``."""

import gzip
import pickle
import sys
import tempfile
from pathlib import Path

import numpy as np

import mlfs_weka as mw

sys.path.append(str(Path(__file__).parent.parent))
from random_models import random_model, random_rows

STORED = Path(__file__).parents[2] / "java/src/test/resources/mlfs/io/model"
KINDS = [
    ("flat", "threshold", None),
    ("rivals", "threshold", "text-length"),
    ("capped", "top:2", None),
    ("product", "threshold", "tf-idf"),
]
draw = np.random.default_rng(0)
stored = []
with tempfile.TemporaryDirectory() as folder:
    for kind in KINDS:
        random_model(Path(folder, "m.mlfs"), draw, *kind)
        tagger, rows = mw.Tagger.load(Path(folder, "m.mlfs")), random_rows(draw, 20)
        rows = [{name: np.asarray(cell).item() for name, cell in row.items()} for row in rows]
        numbers = tagger.probabilities(rows, calibrated=False).tolist()
        stored.append((tagger, rows, tagger.tags(rows), numbers))
for name in "chain", "metalabeler":
    tagger = mw.Tagger.load(STORED / f"format-2/{name}.mlfs")
    rows = draw.integers(2, size=(20, tagger._columns.width)).tolist()
    numbers = tagger.probabilities(rows, calibrated=False).tolist()
    stored.append((tagger, rows, tagger.tags(rows), numbers))
Path(sys.argv[1]).write_bytes(gzip.compress(pickle.dumps(stored), mtime=0))
