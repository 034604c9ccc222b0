"""Data frames of any library, workbooks, Parquet and MATLAB files."""

import json
import zipfile

import narwhals as nw
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from numpy.testing import assert_array_equal
from scipy import io, sparse

import mlfs_weka as mw
from mlfs_weka._bridge import _arrow_files
from mlfs_weka._bridge._cell_texts import as_written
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


def workbook(path, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(path)
    return path


def test_a_sheet_means_what_it_shows(tmp_path):
    def change(sheet):
        sheet.merge_cells("A1:C1")
        sheet.merge_cells("C3:C4")
        sheet["B3"].number_format, sheet["B4"].number_format = "0000", r"00\-00"

    rows = [["Title"], ["note", "code", "tags"], ["a_x000D_\nb", 117, "x"], ["b", 389, None]]
    rows += [["a", "0117", "#DIV/0!"], ["b", "03-89", "=C3"]]
    with pytest.warns(mw.NoticeWarning) as notices:
        data = mw.load(workbook(tmp_path / "a.xlsx", rows, change), **READ)
    assert data.feature_names == ["note:a", "note:b", "code"]
    assert data.to_frame().code.tolist() == ["0117", "03-89"] * 2
    assert_array_equal(data.Y, [[1], [1], [np.nan], [np.nan]])
    assert any(
        "C6" in str(own.message) and "never calculated" in str(own.message) for own in notices
    )


def test_a_sheet_without_a_header_keeps_the_positions_of_its_columns(tmp_path):
    file = workbook(tmp_path / "a.xlsx", [["honey", None, "sweet"], ["lemon", None, "sour"]])
    assert mw.load(file, no_header=True, text="1", label_list="3").label_names == ["sour", "sweet"]


def with_entry(source, name, edit):
    with zipfile.ZipFile(source) as book:
        entries = {own: book.read(own) for own in book.namelist()}
    with zipfile.ZipFile(source, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for own, content in entries.items():
            book.writestr(own, edit(content) if own == name else content)
    return source


def test_small_files_that_unpack_to_gigabytes_are_refused(tmp_path):
    rows = [["note", "tags"], [7, "a"]]
    far = workbook(tmp_path / "far.xlsx", rows, lambda sheet: sheet.cell(1 << 20, 1 << 14, "x"))
    long, styled = workbook(tmp_path / "long.xlsx", rows), workbook(tmp_path / "styled.xlsx", rows)
    with_entry(
        long, "xl/worksheets/sheet1.xml", lambda own: own.replace(b">7<", b">%25000000d<" % 7)
    )
    with_entry(styled, "xl/styles.xml", lambda own: own + b" " * 25_000_000)
    shared = pa.DictionaryArray.from_arrays([0] * 5000, ["word " * 200_000])
    for name, note in ("text", shared), ("lists", pa.ListArray.from_arrays(range(5001), shared)):
        table = pa.table({"note": note, "tags": ["a"] * 5000})
        options = {"store_schema": False, "dictionary_pagesize_limit": 1 << 22}
        pq.write_table(table, tmp_path / f"{name}.parquet", write_statistics=False, **options)
    for file, limit in {
        far: "XFD1048576: over the limit of 100,000,000 cells",
        long: "20,000,000 characters",
        styled: "20,000,000 bytes",
        tmp_path / "text.parquet": "1,000,000,000 characters",
        tmp_path / "lists.parquet": "1,000,000,000 characters",
    }.items():
        with pytest.raises(mw.InputError, match=limit):
            mw.load(file, **READ)


def test_predict_takes_parquet_in_batches_of_the_columns_that_it_needs(
    tmp_path, monkeypatch, capfd
):
    model = mw.LocalFeatureSelectionBR(k=1, learner="logistic").fit(NOTES.note, NOTES.tags)
    model.save(tmp_path / "model")
    pd.concat([NOTES] * 3).to_parquet(tmp_path / "new.parquet")
    seen, add_array = [], _arrow_files.add_array
    monkeypatch.setattr(_arrow_files, "_STREAMED_ROWS", 8)
    monkeypatch.setattr(
        _arrow_files, "add_array", lambda *own: seen.append(own[2]) or add_array(*own)
    )
    assert main(["predict", str(tmp_path / "new.parquet"), "--model", str(tmp_path / "model")]) == 0
    assert capfd.readouterr().out.count("\n") == 31
    assert max(map(len, seen)) == 8
    assert [cell for array in seen for cell in array.to_pylist()] == NOTES.note.tolist() * 3


@pytest.mark.parametrize("encoding", ["PLAIN", "DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"])
def test_parquet_is_read_in_any_encoding(encoding, as_csv, tmp_path):
    table = pa.table(NOTES).append_column("more", pa.array([{"a": "x", "b": ["y"]}] * 10))
    options = {"use_dictionary": False, "column_encoding": {"note": encoding}}
    pq.write_table(table, tmp_path / "a.parquet", **options)
    data = mw.load(tmp_path / "a.parquet", **READ)
    pd.testing.assert_frame_equal(data.to_frame().drop(columns="more"), as_csv)


def test_parquet_keeps_what_it_declares(tmp_path):
    frame = pd.DataFrame(
        {"key": list("pqpq"), "zip": pd.Categorical([7, 10] * 2), "y": [0.7, 0.1] * 2}
    )
    frame = frame.astype({"y": "float32"}).assign(tags=[[3], [17, None], [], [3]])
    for indexed in frame.set_index("key"), frame.set_index("key", drop=False):
        indexed.to_parquet(tmp_path / "a.parquet")
        data = mw.load(tmp_path / "a.parquet", labels="y", label_threshold=0.7, ignore="tags")
        assert data.to_frame().to_dict("list") == {
            "key": list("pqpq"),
            "zip": ["7", "10"] * 2,
            "y": [1, 0] * 2,
        }
    assert mw.load(tmp_path / "a.parquet", label_list="tags").label_names == ["17", "3"]
    frame.rename_axis("row").to_parquet(tmp_path / "a.parquet")
    data = mw.load(tmp_path / "a.parquet", label_list="tags", id="row")
    assert data._java.asides() == {"row": list("0123")}


def test_a_float32_is_the_decimal_that_numpy_prints():
    bits = np.random.default_rng(0).integers(0, 0x7F800000, 20_000, np.uint32)
    numbers = np.concatenate([bits.view(np.float32), np.float32([0.7, -1e-3, 0, 1e10, np.nan])])
    assert_array_equal(as_written(numbers), numbers.astype(str).astype(float))


def test_new_matlab_rows_lie_as_the_model_needs_them(tmp_path):
    io.savemat(tmp_path / "train.mat", {"data": X.T, "target": Y.T})
    model = mw.LocalFeatureSelectionBR(k=2, learner="logistic").fit(mw.load(tmp_path / "train.mat"))
    for cells in X, X.T:
        io.savemat(tmp_path / "new.mat", {"data": cells})
        assert_array_equal(model.predict_proba(tmp_path / "new.mat"), model.predict_proba(X))
    io.savemat(tmp_path / "new.mat", {"data": X[:3, :3]})
    with pytest.raises(mw.InputError, match="rows of 4 features"):
        model.predict(tmp_path / "new.mat")


def test_a_frame_is_never_matched_by_position(tmp_path):
    named = pd.DataFrame(X, columns=list("abcd"))
    of_names, of_array = (
        mw.LocalFeatureSelectionBR(learner="logistic").fit(x, Y) for x in (named, X)
    )
    for model, wrong in (of_names, pd.DataFrame(X)), (of_array, named):
        model.save(tmp_path / "model")
        for predict in model.predict, mw.Tagger.load(tmp_path / "model").tags:
            with pytest.raises(mw.InputError, match="by name"):
                predict(wrong)
    turned = pd.DataFrame(X).iloc[:, ::-1]
    assert_array_equal(of_array.predict_proba(turned), of_array.predict_proba(X))
    assert mw.Tagger.load(tmp_path / "model").tags(turned) == of_array.predict_tags(X)


def test_a_selector_keeps_whole_columns_and_no_id():
    sweet = np.arange(40) >= 20
    frame = pd.DataFrame({"id": range(40), "size": 1.5, "has": [["a"] * int(own) for own in sweet]})
    selector = mw.GlobalFeatureSelector(k=1).fit(frame, sweet[:, None])
    assert selector.selected_features_.feature.tolist() == ["has:a"]
    assert selector.transform(frame).equals(frame[["has"]])
    assert mw.score_features(frame[["id", "size"]], sweet[:, None]).round().tolist() == [[1, 0]]


def test_tags_in_y_are_trimmed_and_paths_are_named():
    texts, paths = ["a b", "b c", "c d"], [["Tech", "Other"], ["Money", "Other"], ["Tech", "Bug"]]
    with pytest.warns(mw.NoticeWarning, match="letter case.*'Bug' and 'bug'"):
        model = mw.LocalFeatureSelectionBR(learner="logistic").fit(
            texts, [["bug"], [" bug"], ["Bug"]]
        )
    assert model.label_names_ == ["Bug", "bug"]
    for y in paths, np.array(paths), [[path] for path in paths], pd.DataFrame(paths):
        with pytest.raises(mw.InputError, match=r"paths.*label_levels"):
            mw.LocalFeatureSelectionLCN(learner="logistic").fit(texts, y)


def test_info_shows_each_column(tmp_path, capfd):
    frame = JOINED.assign(key=list("abcdefghij"), junk="x")
    frame.to_csv(tmp_path / "a.csv", index=False)
    info = ["info", str(tmp_path / "a.csv"), "--text=note", "--label-list=tags", "--ignore=junk"]
    assert main([*info, "--format=json"]) == 0
    assert [tuple(own.values()) for own in json.loads(capfd.readouterr().out)["columns"]] == [
        ("note", "feature", "text", 7, 0, "sugar and honey", None),
        ("size", "feature", "number", 1, 2, "1.0", None),
        ("ripe", "feature", "number", 1, 0, "True", None),
        ("tags", "labels", None, 0, 2, "sweet", None),
        ("key", "left out", "category", 0, 0, "a", "mostly unique, as an id or a text is"),
        ("junk", "left out", "category", 0, 0, "x", "--ignore"),
    ]
    frame.assign(**{f"gene{at}": 0.5 for at in range(50)}).to_csv(tmp_path / "a.csv", index=False)
    assert main(info) == 0
    printed = capfd.readouterr().out
    assert "size and 51 more" in printed
    assert "mostly unique" in printed


def test_a_frame_says_what_its_columns_are():
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["small", "large"] * 2, ["small", "medium", "large"]),
            "month": pd.period_range("1970-01", periods=4, freq="M"),
            "said": ["please refund my card", "my login is broken"] * 2,
            "marked": pd.Categorical(["x", None] * 2),
        }
    )
    data = mw.load(frame, labels="marked", ignore="said")
    assert_array_equal(data.X, [[0, 0], [2, 31], [0, 59], [2, 90]])
    assert_array_equal(data.Y.ravel(), [1, 0, 1, 0])
    assert "said:refund" in mw.Dataset(frame[["said"]], data.Y).feature_names
