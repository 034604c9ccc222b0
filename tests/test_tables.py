"""Data frames of any library, workbooks, Parquet and MATLAB files."""

import json

import narwhals as nw
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal
from scipy import io, sparse

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")

COLUMNS = {
    "sugar": [1, 0, 1, 0] * 3,
    "lemon": [False, True, True, False] * 3,
    "colour": ["red", "green", None] * 4,
    "weight": [0.5, None, 2.0] * 4,
}
LABELS = {"sweet": COLUMNS["sugar"], "sour": COLUMNS["lemon"]}
NOTES = pd.DataFrame(
    {
        "note": ["sugar and honey", "lemon tea", "NA", "2024", "honey, lemon"] * 2,
        "size": [1, 2.5, np.nan, 0, 4] * 2,
        "ripe": [True, False] * 5,
        "tags": [["sweet"], ["sour"], [], ["old"], ["sweet", "sour"]] * 2,
    }
)
JOINED = NOTES.assign(tags=NOTES.tags.str.join(";"))
READ = {"text": "note", "label_list": "tags"}
X = np.arange(20.0).reshape(5, 4) % 3
Y = np.array([[1, 0], [0, 1], [1, 1], [0, 0], [1, 0]])


@pytest.mark.parametrize("frame", [pl.DataFrame, pl.LazyFrame, pa.table])
def test_any_frame_is_matched_by_name(frame):
    reordered = frame(dict(reversed(COLUMNS.items())))
    in_pandas = mw.LocalFeatureSelectionBR(k="all").fit(pd.DataFrame(COLUMNS), pd.DataFrame(LABELS))
    model = mw.LocalFeatureSelectionBR(k="all").fit(frame(COLUMNS), frame(LABELS))
    pd.testing.assert_frame_equal(model.selected_features_, in_pandas.selected_features_)
    for own in model, in_pandas:
        assert_array_equal(own.predict(reordered), pd.DataFrame(LABELS).astype(int))
        assert own.score(reordered, frame(dict(reversed(LABELS.items())))) == 1
    with pytest.raises(mw.InputError, match="lacks the column"):
        model.predict(frame({"suger": [1]}))
    kept = mw.GlobalFeatureSelector(k=2).fit(frame(COLUMNS), frame(LABELS)).transform(reordered)
    assert type(kept) is type(reordered)
    assert nw.from_native(kept).collect_schema().names() == ["sugar", "lemon"]


def test_a_selector_gives_polars_frames_on_request():
    selector = mw.GlobalFeatureSelector(k=2).set_output(transform="polars")
    frame = pl.DataFrame(COLUMNS)
    assert selector.fit_transform(frame, pl.DataFrame(LABELS)).equals(frame["sugar", "lemon"])


@pytest.fixture
def as_csv(tmp_path):
    JOINED.to_csv(tmp_path / "notes.csv", index=False)
    return mw.load(tmp_path / "notes.csv", **READ).to_frame()


@pytest.mark.parametrize(
    "frame", [NOTES, JOINED, NOTES.assign(tags=NOTES.tags.map(set)), pl.from_pandas(NOTES)]
)
def test_a_frame_is_read_as_its_csv_file(frame, as_csv):
    pd.testing.assert_frame_equal(mw.load(frame, **READ).to_frame(), as_csv)


@pytest.mark.parametrize("name", ["notes.xlsx", "notes.parquet", "notes.feather"])
def test_every_command_reads_a_file_as_its_csv_file(name, as_csv, tmp_path, capfd):
    file, model = tmp_path / name, str(tmp_path / "model")
    if name.endswith("xlsx"):
        JOINED.to_excel(file, index=False)
    else:
        getattr(NOTES, f"to_{file.suffix[1:]}")(file)
    pd.testing.assert_frame_equal(mw.load(file, **READ).to_frame(), as_csv)
    assert main(["train", str(file), "--text=note", "--label-list=tags", "--model", model]) == 0
    capfd.readouterr()
    outputs = []
    for rows in file, tmp_path / "notes.csv":
        assert main(["predict", str(rows), "--model", model]) == 0
        outputs.append(capfd.readouterr().out)
    assert outputs[0] == outputs[1]
    assert outputs[0].count("\n") == len(NOTES) + 1


def test_a_workbook_says_which_sheet_was_read(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        JOINED.to_excel(book, sheet_name="All", index=False)
        JOINED[:3].to_excel(book, sheet_name="Few", index=False, header=False, startrow=2)
    with pytest.warns(mw.NoticeWarning, match="'All'.*--sheet.*Few"):
        assert len(mw.load(tmp_path / "book.xlsx", **READ)) == 10
    few = mw.load(tmp_path / "book.xlsx", sheet="Few", no_header=True, text="1", label_list="4")
    assert (len(few), few.label_names) == (3, ["sour", "sweet"])
    with pytest.raises(mw.InputError, match="Choose from All, Few"):
        mw.load(tmp_path / "book.xlsx", sheet="None", **READ)


def test_a_sheet_may_have_a_title_or_lack_its_header(as_csv, tmp_path):
    file = tmp_path / "book.xlsx"
    with pd.ExcelWriter(file) as book:
        JOINED.to_excel(book, index=False, startrow=2)
        book.book.active["A1"] = "Tasting notes"
    with pytest.warns(mw.NoticeWarning, match="line 1 is taken for a title"):
        pd.testing.assert_frame_equal(mw.load(file, **READ).to_frame(), as_csv)
    JOINED.to_excel(file, index=False, header=False)
    with pytest.raises(mw.InputError, match="looks like data"):
        mw.load(file)


@pytest.mark.parametrize(
    "matrices",
    [
        {"data": X, "target": 2 * Y.T - 1},
        {"X_trn": X, "Y_trn": Y},
        {"X": sparse.csc_matrix(X), "Y": Y.astype(bool)},
        {"features": X.T, "labels": sparse.csc_matrix(Y.T.astype(float)), "title": "some words"},
    ],
)
def test_a_matlab_file_is_read_whichever_way_it_lies(matrices, tmp_path):
    io.savemat(tmp_path / "data.mat", matrices, do_compression=True)
    data = mw.load(tmp_path / "data.mat")
    assert_array_equal(data.X, X)
    assert_array_equal(data.Y, Y)


def test_a_split_matlab_file_trains_on_one_part_and_tests_on_the_other(tmp_path, capfd):
    file = str(tmp_path / "split.mat")
    parts = {"train_data": X[:3], "train_target": Y[:3].T, "test_data": X[3:4]}
    io.savemat(file, parts | {"test_target": Y[3:4].T})
    with pytest.warns(mw.NoticeWarning, match="'train'.*--sheet test"):
        assert_array_equal(mw.load(file).Y, Y[:3])
    assert_array_equal(mw.load(file, sheet="test").Y, Y[3:4])
    assert main(["evaluate", file, "--test", file, "--format", "json"]) == 0
    printed = capfd.readouterr()
    assert json.loads(printed.out)
    assert "the part 'test'" in printed.err


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.mat"])
def test_a_damaged_file_is_named(name, tmp_path):
    (tmp_path / name).write_bytes(bytes(range(200)))
    with pytest.raises(mw.InputError, match=f"Cannot read .*{name}"):
        mw.load(tmp_path / name)


def test_a_matlab_file_of_other_matrices_lists_them(tmp_path):
    io.savemat(tmp_path / "a.mat", {"first": X, "second": Y})
    with pytest.raises(mw.InputError, match=r"first, second.*'data'"):
        mw.load(tmp_path / "a.mat")
