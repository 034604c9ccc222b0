import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import mlfs_weka as mw
from mlfs_weka._bridge import _matrices

ARFF = """@relation orchard
@attribute weight numeric
@attribute colour {green,'räd 🍎',yellow}
@attribute peel {0,1}
@attribute fruit {0,1}
@attribute citrus {1,0}
@data
1.5,yellow,1,1,1
0,'räd 🍎',0,1,0,{2}
?,green,0,0,0
-2,?,1,1,?
"""
XML = '<labels><label name="fruit"><label name="citrus"/></label></labels>'


@pytest.fixture
def orchard(tmp_path):
    (tmp_path / "orchard.arff").write_text(ARFF, encoding="utf-8")
    (tmp_path / "orchard.xml").write_text(XML)
    return mw.load(tmp_path / "orchard.arff")


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def assert_same(first, second):
    pd.testing.assert_frame_equal(first.to_frame(), second.to_frame())
    assert first.hierarchy == second.hierarchy
    assert_array_equal(first.sample_weight, second.sample_weight)


def test_a_file_becomes_arrays_and_names(orchard):
    with pytest.warns(mw.NoticeWarning, match="'colour' is the index of its value"):
        assert_array_equal(orchard.X, [[1.5, 2, 1], [0, 1, 0], [np.nan, 0, 0], [-2, np.nan, 1]])
    assert_array_equal(orchard.Y, [[1, 1], [1, 0], [0, 0], [1, np.nan]])
    assert orchard.feature_names == ["weight", "colour", "peel"]
    assert orchard.label_names == ["fruit", "citrus"]
    assert orchard.hierarchy == {"citrus": ["fruit"]}
    assert orchard.sample_weight.tolist() == [1, 2, 1, 1]
    assert orchard.to_frame().colour.tolist()[:3] == ["yellow", "räd 🍎", "green"]
    assert repr(orchard) == "<Dataset 'orchard': 4 rows, 3 features, 2 labels in a hierarchy>"


def test_survives_pickle_frames_instances_and_files(orchard, tmp_path):
    frame, known = orchard.to_frame(), {"hierarchy": orchard.hierarchy}
    X, Y = frame[orchard.feature_names], frame[orchard.label_names]
    assert_same(orchard, mw.Dataset(X, Y, sample_weight=orchard.sample_weight, **known))
    assert_same(orchard, pickle.loads(pickle.dumps(orchard)))
    instances = orchard.to_instances()
    assert instances.get_instance(0).get_string_value(1) == "yellow"
    assert_same(orchard, mw.Dataset.from_instances(instances, orchard.label_names, **known))
    assert_same(orchard, mw.Dataset.from_instances(instances, tmp_path / "orchard.xml"))
    with pytest.raises(mw.InputError, match="which attributes are labels"):
        mw.Dataset.from_instances(instances)
    instances.relationname = "orchard: -C -2"
    assert mw.Dataset.from_instances(instances).label_names == orchard.label_names
    orchard.save(tmp_path / "copy.arff")
    assert_same(orchard, mw.load(tmp_path / "copy.arff"))


def test_relative_paths_follow_the_working_folder(orchard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_same(orchard, mw.load("orchard.arff", labels="orchard.xml"))
    assert len(mw.load(["orchard.arff", "orchard.arff"], ignore=["peel", "colour"]).X[0]) == 1


def test_bad_files_and_options_are_plain_value_errors(tmp_path):
    with pytest.raises(ValueError, match=r"absent\.arff") as caught:
        mw.load(tmp_path / "absent.arff")
    assert caught.value.__context__ is None
    with pytest.raises(mw.InputError, match="label-list"):
        mw.load(tmp_path / "absent.arff", label_lst="tags")
    with pytest.raises(mw.InputError, match="learner"):
        mw.load(tmp_path / "absent.arff", learner="j48")


def test_enron_is_sparse(public_data):
    data = mw.load(public_data / "flat/enron/enron.arff")
    assert (data.X.format, data.X.shape, data.Y.shape) == ("csr", (1702, 1001), (1702, 53))
    assert data.Y.sum(axis=1).mean() == pytest.approx(3.378, abs=1e-3)
    assert not data.hierarchy
    frame = data.to_frame()
    assert isinstance(frame.dtypes.iloc[0], pd.SparseDtype)
    assert (mw.Dataset(frame[data.feature_names], data.Y).X != data.X).nnz == 0


CONTAINERS = [
    np.asarray,
    np.asfortranarray,
    np.ndarray.tolist,
    pd.DataFrame,
    lambda cells: pd.DataFrame(cells).convert_dtypes(),
    lambda cells: pd.DataFrame(cells).astype(object),
    lambda cells: pd.DataFrame(cells).astype(pd.SparseDtype(float, 0)),
    lambda cells: cells.astype(np.float16),
    lambda cells: cells.astype(">f8"),
    *(getattr(sparse, f"{kind}_array") for kind in ("csr", "csc", "coo", "lil", "dok", "bsr")),
]


@pytest.mark.parametrize("contain", CONTAINERS)
def test_every_container_crosses_unchanged(contain, monkeypatch):
    monkeypatch.setattr(_matrices, "_BLOCK_CELLS", 7)
    random = np.random.default_rng(0)
    X = random.choice([0, 0, 0, 1, -2.5, np.nan], (12, 9))
    X[:, 3], X[:, -1] = 1, 0
    Y = random.choice([0, 1, np.nan], (12, 3))
    data = mw.Dataset(contain(X), contain(Y))
    assert_array_equal(dense(data.X), X)
    assert_array_equal(data.Y, Y)


def test_stored_zeros_repeats_and_disorder_are_read_as_scipy_reads_them():
    X = sparse.csr_matrix(([1.0, 0, 1, 1, 2, -2], [2, 0, 1, 1, 0, 0], [0, 2, 4, 6]), shape=(3, 3))
    before = X.data.copy(), X.indices.copy()
    data = mw.Dataset(X, np.eye(3))
    assert_array_equal((X.data, X.indices), before)
    assert_array_equal(dense(data.X), X.toarray())
    assert [feature.values for feature in data._java.features] == [["0", "1"], [], ["0", "1"]]


def test_ancestors_are_added_on_request():
    data = mw.Dataset(np.eye(3), np.eye(3), hierarchy={1: 0, 2: 1}, add_ancestors=True)
    assert_array_equal(data.Y, np.tril(np.ones((3, 3))))


def test_a_categorical_label_is_read_by_value():
    Y = pd.DataFrame({"sweet": pd.Categorical([1, 0, None], categories=[1, 0])})
    assert_array_equal(mw.Dataset(np.eye(3), Y).Y.ravel(), [1, 0, np.nan])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"Y": [[0, 0], [1, 2]]}, "Label 'y1' is 2 in Y's row 1"),
        ({"Y": [[-1, 1], [1, 1]]}, "Label 'y0' is -1 in Y's row 0"),
        ({"Y": pd.DataFrame({"a": ["x", "y"]})}, "Labels are 0 or 1"),
        ({"Y": [[0, 1]]}, "X has 2 rows but Y has 1"),
        ({"X": [[np.inf], [0]]}, "infinity"),
        ({"X": pd.DataFrame({"a": [0, np.inf]})}, "row 2: column 'a' .* 'Infinity'"),
        ({"X": pd.DataFrame({"id": ["a", "b"]})}, "No column of X gives a feature"),
        ({"X": pd.DataFrame({"a": [1.5, 2, "many"]}), "Y": np.eye(3)}, "row 3: .*'a' .* 'many'"),
        ({"label_names": ["a", "a"]}, "several columns named 'a'"),
        ({"feature_names": ["a"]}, "2 columns, but there are 1 names"),
        ({"sample_weight": [1, -1]}, "not negative"),
        ({"sample_weight": [1]}, "Give one a row"),
        ({"hierarchy": {1: [0]}}, "row 1 .*'y1' is set but its parent 'y0'"),
        ({"hierarchy": {1: 0, 0: 1}}, "cycle"),
        ({"hierarchy": {2: [0]}}, "names column 2"),
        ({"hierarchy": {"citrus": ["fruit"]}}, "Y's columns have no names"),
        ({"hierarchy": {"b": "frut"}, "label_names": ["fruit", "b"]}, "mean 'fruit'"),
    ],
)
def test_bad_arrays_are_refused_with_the_place(change, message):
    with pytest.raises(ValueError, match=message):
        mw.Dataset(**{"X": np.eye(2), "Y": np.eye(2), **change})
