"""What a paper's reviewer would read: the methods paragraph, the captions and the verdict."""

import numpy as np
import pytest
from sklearn.feature_selection import f_classif
from sklearn.svm import LinearSVC
from study_samples import drawn, write_arff, write_study  # noqa: F401

import mlfs_weka as mw
from mlfs_weka._study.report import protocol
from mlfs_weka._study.report.table import ReportTable, TableColumn

pytestmark = [
    pytest.mark.usefixtures("drawn"),
    pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning"),
]


def compared(folder, **options):
    small = {"k": [1, 3], "folds": 2, "aggregation": "mean", "baseline": False}
    return mw.compare(write_arff(folder / "set.arff"), out=folder / "out", **small | options)


def written(folder, stem):
    return (folder / f"out/{stem}.tex").read_text()


@pytest.mark.parametrize(
    ("ks", "words"),
    [
        (["1"], "1 feature"),
        (["1", "2"], "1 and 2 features"),
        (["1", "50%"], "1 and 50% of the features"),
        ([str(k) for k in range(3, 20)], "every number of features from 3 to 19"),
    ],
)
def test_sizes_are_grammatical(ks, words):
    assert protocol.sizes(ks) == words


def test_a_study_claims_no_curve_or_test_that_it_lacks(tmp_path):
    mw.run_study(write_study(tmp_path, sets=1, k=[1], scopes=["local"]))
    methods = written(tmp_path, "methods")
    assert "The base learner was" in methods
    assert not any(word in methods for word in ("area", "Friedman", "Wilcoxon", "Global"))
    assert "its value at k = 1" in written(tmp_path, "results-micro_f1")


def test_a_studys_latex_has_all_that_a_reader_needs_to_repeat_it(tmp_path):
    datasets = ["set0.arff", {"files": "set1.arff", "test": "set0.arff"}]
    keys = {"scorers": ["infogain", "jmi", "scls"], "scopes": ["global"], "datasets": datasets}
    mw.run_study(write_study(tmp_path, **keys))
    methods = written(tmp_path, "methods")
    assert "(seed 1) on set0, and a separate test file on set1" in methods
    assert "For jmi and scls, a numeric feature" in methods
    assert "For infogain and jmi, that set came" in methods
    assert "Friedman's" in written(tmp_path, "critical-difference-micro_f1-figure")


def test_scikit_learns_work_is_not_called_our_own(tmp_path):
    compared(tmp_path, scorer=f_classif, learner=LinearSVC(C=2))
    methods = written(tmp_path, "methods")
    assert "scikit-learn's LinearSVC(C=2)." in methods
    assert r"scikit-learn's f\_classif" in methods and "our own" not in methods


def test_with_several_methods_each_text_says_which_it_is_about(tmp_path):
    result = compared(tmp_path, scorer=["random", "jmi"], budget=[1, 3])
    assert "with jmi, over" in result.verdict and "With jmi, the smallest k" in repr(result)
    for stem in ("summary", "by-k", "smallest-k", "gains"):
        assert "on set with jmi" in written(tmp_path, stem)
    assert "Only the budget's thresholds" in written(tmp_path, "scorers")


def test_many_measures_fill_several_figures_and_none_is_empty(tmp_path, drawn):  # noqa: F811
    with pytest.warns(mw.NoticeWarning, match="hierarchical_f1 has no value"):
        compared(tmp_path, measures=["all", "hierarchical_f1"])
    pages = [draw().axes for name, draw in drawn.items() if name.startswith("size")]
    assert len(pages) > 1 and max(map(len, pages)) == 8
    assert all(np.isfinite(axes.dataLim.bounds).all() for page in pages for axes in page)


@pytest.mark.parametrize(("heading", "blocks"), [("IG", 1), ("naive-bayes, global infogain", 5)])
def test_a_table_is_split_by_its_width(heading, blocks):
    columns = [TableColumn("dataset", "Dataset"), *(TableColumn(k, heading) for k in "abcdefghij")]
    found = ReportTable("t", "", columns, [{"a": "0.123"}], naming_columns=1).blocks()
    assert len(found) == blocks
    assert [column for block in found for column in block[1:]] == columns[1:]
