"""``python label_trees.py TRAIN.csv TEST.csv MODEL`` tags texts with Omikuji, on two threads.

It saves the trees in the folder MODEL and prints each test row's five best tags as a JSON list.
"""

import json
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import omikuji
import pandas as pd
from sklearn.datasets import dump_svmlight_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

THREADS = 2
OPENING_WORDS = 12
WORD = re.compile(r"\w+")


def terms(text: str) -> list[str]:
    """Return a text's words, and its first ones again as terms of their own, as we have them."""
    words = WORD.findall(text.lower())
    return words + [f"^{word}" for word in words[:OPENING_WORDS]]


def main(train_file: str, test_file: str, folder: str) -> None:
    train, test = (
        pd.read_csv(file, dtype=str, keep_default_na=False) for file in (train_file, test_file)
    )
    tfidf = TfidfVectorizer(analyzer=terms, min_df=2, sublinear_tf=True)
    tags = MultiLabelBinarizer(sparse_output=True)
    X = tfidf.fit_transform(train.text).sorted_indices()
    Y = tags.fit_transform(train.tags.str.split(";"))
    with tempfile.NamedTemporaryFile() as rows:
        rows.write(b"%d %d %d\n" % (*X.shape, Y.shape[1]))
        dump_svmlight_file(X, Y, rows.file, multilabel=True)
        rows.flush()
        settings = omikuji.Model.default_hyper_param()
        trees = omikuji.Model.train_on_data(rows.name, settings, n_threads=THREADS)
    trees.save(folder)
    # Omikuji's manual advises this, and it makes predicting several times faster.
    trees.densify_weights(0.05, n_threads=THREADS)

    def best(cells: list[tuple[int, float]]) -> list[str]:
        return [tags.classes_[label] for label, _ in trees.predict(cells, top_k=5)]

    new = tfidf.transform(test.text)
    cells = [list(zip(row.indices.tolist(), row.data.tolist(), strict=True)) for row in new]
    with ThreadPoolExecutor(THREADS) as pool:
        print(json.dumps(list(pool.map(best, cells))))


if __name__ == "__main__":
    main(*sys.argv[1:])
