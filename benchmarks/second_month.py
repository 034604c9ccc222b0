"""What a tagger's upkeep gains: a new label, the rows to label, and the rows that seem wrong."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import mlfs_weka as mw
from benchmarks._harness import Figure, data

FIRST, ADDED, POOL, DRAWS = 300, 300, 5000, 3


def run() -> Iterator[Figure]:
    for name, late in ("goemotions", "gratitude"), ("reuters", "crude"):
        train, test = (
            pd.read_csv(data(f"text/{name}-{part}.csv.gz"), keep_default_na=False)[["text", "tags"]]
            for part in ("train", "test")
        )
        draws = [train.sample(FIRST + POOL, random_state=seed) for seed in range(DRAWS)]
        yield _new_label(name, late, draws[0], test)
        yield from _next_rows(name, draws, test)
        yield _planted(name, draws[0][:2000].reset_index(drop=True))


def _fit(rows: pd.DataFrame) -> Any:
    return mw.LocalFeatureSelectionBR().fit(mw.load(rows, text="text", label_list="tags"))


def _cells(model: Any, test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    truth = test.tags.str.get_dummies(";")
    said = pd.DataFrame(model.predict(test.text.tolist()), columns=model.label_names_)
    return truth, said.reindex(columns=truth.columns, fill_value=0)


def _new_label(name: str, late: str, rows: pd.DataFrame, test: pd.DataFrame) -> Figure:
    old, new = rows[:2000].copy(), rows[2000:2500]
    old["tags"] = [";".join(tag for tag in own.split(";") if tag != late) for own in old.tags]
    models = _fit(old).retrain(old, new), _fit(pd.concat([old, new]))
    ours, joined = (f1_score(*(own[late] for own in _cells(model, test))) for model in models)
    detail = f"against {joined:.3f} from the same rows as one table"
    return Figure(f"{name}, F of the late label {late}", ours, detail, at_least=joined)


def _next_rows(name: str, draws: list[pd.DataFrame], test: pd.DataFrame) -> Iterator[Figure]:
    results = []
    for rows in draws:
        first, pool = rows[:FIRST], rows[FIRST:]
        chosen = _fit(first).rows_to_label(pool.text.tolist(), ADDED).index
        results.append(
            [
                _cells(_fit(pd.concat([first, more])), test)
                for more in (pool.iloc[chosen], pool[:ADDED])
            ]
        )
    for average in "micro", "macro":
        scores = [
            [f1_score(*own, average=average, zero_division=0) for own in pair] for pair in results
        ]
        ours, random = np.mean(scores, axis=0)
        detail = f"against {random:.3f} after random ones"
        yield Figure(f"{name}, {average} F after the rows to label", ours, detail, at_least=random)


def _planted(name: str, rows: pd.DataFrame) -> Figure:
    """Every twentieth row gets the tags of the row before it."""
    before = rows.tags.shift()
    wrong = (rows.index % 20 == 1) & (rows.tags != before)
    noisy = mw.load(rows.assign(tags=rows.tags.mask(wrong, before)), text="text", label_list="tags")
    first = mw.LocalFeatureSelectionBR().mislabelled(noisy).index[:50]
    detail = f"against {wrong.mean():.3f} of all rows"
    return Figure(
        f"{name}, planted share of the first 50 suspects",
        wrong[first].mean(),
        detail,
        at_least=2 * wrong.mean(),
    )
