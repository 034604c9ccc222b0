"""Reading and tokenising the library records, beside pandas and scikit-learn."""

import sys
from collections.abc import Iterator

from benchmarks._harness import JAR, Figure, data, process

PEER = """
import sys
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

table = pd.read_csv(sys.argv[1], keep_default_na=False)
CountVectorizer(binary=True, token_pattern=r"\\w+").fit_transform(table["text"])
MultiLabelBinarizer(sparse_output=True).fit_transform(table["tags"].str.split(";"))
"""


def run() -> Iterator[Figure]:
    records = data("text/tib-train.csv.gz")
    options = "--text", "text", "--label-list", "tags", "--threads", 2
    ours = process("java", "-Xmx1g", "-jar", JAR, "info", records, *options)
    peer = process(sys.executable, "-c", PEER, records)
    yield Figure(
        "tib-train: info, times as fast as reading with pandas and scikit-learn",
        peer.seconds / ours.seconds,
        f"{ours.seconds:.1f} s in a 1 GB heap, against {peer.seconds:.1f} s",
        at_least=1,
    )
