"""One table gives one dataset and one model in every format, and the same tags on every path."""

import pickle

import pandas as pd
import pytest
from generated_tables import FILES, FRAMES, KINDS, generated, spelled
from numpy.testing import assert_allclose, assert_array_equal

import mlfs_weka as mw

pytestmark = pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")

READ = {"text": "note", "label_list": "tags"}


def sources(rows, folder):
    folder.mkdir()
    for name, write in FILES.items():
        write(rows, folder / name)
    return {name: folder / name for name in FILES} | {n: make(rows) for n, make in FRAMES.items()}


# Below a hundred rows numbers are parsed last, and above while they are read.
@pytest.mark.parametrize(("seed", "count"), [(1, 60), (2, 130)])
def test_every_format_gives_the_same_dataset(seed, count, tmp_path):
    rows = generated(seed, count)
    given = sources(rows, tmp_path / "rows")
    first = mw.load(given["json-cells.csv"], **READ)
    frame = first.to_frame()
    assert {feature.column for feature in first._java.features} == set(KINDS)
    assert_array_equal(frame.share, pd.DataFrame(rows).share)
    assert frame.region.astype(object).fillna("").tolist() == [r["region"] or "" for r in rows]
    assert frame.seen.equals(pd.DataFrame(rows).seen.astype(frame.seen.dtype))
    assert frame["products:tv, large"].tolist() == [
        "tv, large" in (r["products"] or ()) for r in rows
    ]
    assert_array_equal(
        frame["embedding[3]"], [(r["embedding"] or [float("nan")])[-1] for r in rows]
    )
    for name, source in given.items():
        data = mw.load(source, **READ)
        assert data._java.features == first._java.features, name
        pd.testing.assert_frame_equal(data.to_frame(), frame, check_exact=True, obj=name)
    assert (
        pickle.loads(pickle.dumps(first))
        ._java.handle.schema()
        .features()
        .equals(first._java.handle.schema().features())
    )


@pytest.mark.parametrize(("seed", "how"), [(3, {"learner": "logistic", "k": "all"}), (4, {})])
def test_every_path_gives_the_same_model_and_tags(seed, how, tmp_path):
    rows, new = generated(seed, 150), generated(seed + 100, 40)
    FILES["json-cells.csv"](rows, tmp_path / "train.csv")
    model = mw.LocalFeatureSelectionBR(**how).fit(mw.load(tmp_path / "train.csv", **READ))
    model.save(tmp_path / "m.mlfs")
    expected, tags = model.predict_proba(new), model.predict_tags(new)
    assert len(set(map(tuple, tags))) > 5

    frame = FRAMES["Polars"](rows)
    fitted = mw.LocalFeatureSelectionBR(**how).fit(frame.drop("tags"), frame["tags"])
    assert_array_equal(fitted.predict_proba(new), expected)

    loaded, tagger = mw.load_model(tmp_path / "m.mlfs"), mw.Tagger.load(tmp_path / "m.mlfs")
    given = sources(new, tmp_path / "new")
    given["dicts"] = new
    given["dicts of strings"] = [{k: spelled(cell, repr) for k, cell in r.items()} for r in new]
    for name, source in given.items():
        assert_allclose(loaded.predict_proba(source), expected, atol=1e-9, err_msg=name)
        if name not in FILES:
            assert_allclose(tagger.probabilities(source), expected, atol=1e-6, err_msg=name)
            assert tagger.tags(source) == tags, name
    assert loaded.predict_tags(mw.load(given["sheet.xlsx"], **READ)) == tags


def test_every_path_reads_missing_and_wrong_cells_by_the_model(tmp_path):
    rows = generated(5, 80)
    data = mw.load(pd.DataFrame(rows), missing="-999,n.d.", **READ)
    model = mw.LocalFeatureSelectionBR(learner="logistic", k="all").fit(data)
    model.save(tmp_path / "m.mlfs")
    paths = (
        mw.load_model(tmp_path / "m.mlfs").predict_proba,
        mw.Tagger.load(tmp_path / "m.mlfs").probabilities,
    )
    unknown = {
        "weight": -999.0,
        "share": "#N/A",
        "paid": "n.d.",
        "opened": "NaT",
        "embedding": "null",
    }
    wrong = {"weight": "big", "share": float("inf"), "opened": "01/02/2024", "embedding": [0.5]}
    for answer in paths:
        for column, cell in unknown.items():
            expected = model.predict_proba([rows[0] | {column: None}])
            assert_allclose(answer([rows[0] | {column: cell}]), expected, atol=1e-6)
        for column, cell in wrong.items():
            with pytest.raises(mw.InputError, match=f"'{column}'"):
                answer([rows[0] | {column: cell}])


@pytest.mark.parametrize(
    "form",
    ["%d/%m/%Y", "%m/%d/%Y %I:%M %p", "%d/%b/%y %H:%M", "%B %d, %Y", "%Y-%m-%dT%H:%M:%S-03:30"],
)
def test_dates_as_text_are_those_that_pandas_reads(form, tmp_path):
    moments = pd.date_range("1999-12-20", periods=30, freq="1900min")
    frame = pd.DataFrame({"when": moments.strftime(form)})
    read = pd.DataFrame({"when": pd.to_datetime(frame.when, format=form.replace("-03:30", "%z"))})
    late = (moments.year == 2000)[:, None]
    model = mw.LocalFeatureSelectionBR(learner="logistic").fit(frame, late)
    model.save(tmp_path / "m.mlfs")
    assert_array_equal(mw.Dataset(frame, late).X, mw.Dataset(read, late).X)
    for rows in frame, read:
        served = mw.Tagger.load(tmp_path / "m.mlfs").probabilities(rows)
        assert_allclose(served, model.predict_proba(read), atol=1e-6)
