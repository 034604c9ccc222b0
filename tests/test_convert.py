import numpy as np
import pytest
from converting import convert, open_in_mulan
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import sparse

from mlfs_weka import InputError, _bridge
from mlfs_weka._bridge import Arrays, Feature
from mlfs_weka._convert._mulan import write_mulan

CLUS_DAG = """\
@relation r
@attribute a numeric
@attribute 5%_salt {low,high}
@attribute class hierarchical root/a,root/b+1,a/c,b+1/c
@data
0.1,low,c
?,high,b+1,{2.5}
1e-30,?,?
"""


def read(*paths, **options):
    with _bridge.Watcher(notice=lambda text: None):
        return _bridge.read(paths, options).arrays()


def assert_same_cells(written, original):
    np.testing.assert_array_equal(written.X.toarray(), original.X.toarray())
    np.testing.assert_array_equal(written.Y.toarray(), original.Y.toarray())
    np.testing.assert_array_equal(written.weights, original.weights)
    assert [own.values for own in written.features] == [own.values for own in original.features]
    assert written.label_names == original.label_names
    assert written.hierarchy == original.hierarchy


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("dag.arff", CLUS_DAG, {}),
        ("tree.arff", CLUS_DAG, {"dag": "tree"}),
        ("rows.svm", "0,2 1:0.5 9:1\n 2:1\n", {}),
        ("columns.csv", "x;y;z\n1,5;yes;no\n2;no;NA\n", {"labels": "-2"}),
        (
            "tags.csv",
            'name,say,tags\nit\'s,so good,"a/b,<c & d>"\n{x},bad,a\n',
            {"label-list": "tags", "path-separator": "/", "text": "say", "ngrams": 2, "id": "name"},
        ),
    ],
)
def test_every_format_reads_back_the_same_and_opens_in_mulan(tmp_path, name, text, options):
    source, out = tmp_path / name, tmp_path / "out.arff"
    source.write_text(text)
    convert(source, out, *(f"--{option}={value}" for option, value in options.items()))

    original, written = read(source, **options), read(out, id=options.get("id"))
    assert_same_cells(written, original)
    assert written.asides == {
        name: original.asides[name] for name in original.asides.keys() - {"say"}
    }
    mulan = open_in_mulan(out)
    assert (mulan.getNumInstances(), mulan.getNumLabels()) == original.Y.shape


def test_says_what_mulan_cannot_hold(tmp_path, capsys):
    (tmp_path / "dag.arff").write_text(CLUS_DAG)
    convert(tmp_path / "dag.arff", tmp_path / "out.arff")

    told = capsys.readouterr().err
    assert "only a tree" in told
    assert "'a' is now 'a_2'" in told
    node = open_in_mulan(tmp_path / "out.arff").getLabelsMetaData().getLabelNode("c")
    assert node.getParent().getName() == "b+1"


texts = st.text(st.sampled_from("ab?'\"\\%,{}<&@ \t\n\r\x7f\xa0é\u2028😀"), max_size=4)


@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(texts, min_size=6, max_size=6, unique=True), st.sampled_from([0, 9]))
def test_any_name_or_value_survives_wekas_reader_and_ours(tmp_path, names, empty_rows):
    cells = sparse.csc_array([[1.0], [1.0]] + [[0.0]] * empty_rows)
    data = Arrays(
        cells,
        sparse.hstack([cells, cells]),
        [Feature(names[0], names[1:3])],
        names[3:5],
        {names[4]: [names[3]]},
        asides={"key": [names[5]] * cells.shape[0]},
        name=names[0],
    )
    write_mulan(data, tmp_path / "out.arff", {"id": "key"})

    written = read(tmp_path / "out.arff", id="key")
    assert_same_cells(written, data)
    assert (written.features[0].name, written.asides) == (names[0], data.asides)
    weka = open_in_mulan(tmp_path / "out.arff").getDataSet()
    assert [str(weka.attribute(i).name()) for i in (1, 2, 3)] == [names[0], *names[3:5]]
    assert [str(weka.get(0).stringValue(i)) for i in (0, 1)] == [names[5], names[2]]


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["out.csv"], "ending in .arff"),
        (["nowhere/out.arff"], "Cannot write"),
        (["d.arff"], "d.xml is one of the inputs"),
        (["out.arff", "--top-types=5"], "is for RDF"),
        (["out.arff", "--labels=z"], "fewer than two"),
        (["out.arff", "--labels=-2", "--sample=0"], "--sample"),
    ],
)
def test_a_refusal_writes_and_changes_nothing(tmp_path, arguments, fault):
    (tmp_path / "d-train.csv").write_text("x,y,z\n5,1,0\n")
    (tmp_path / "d.xml").write_text("<labels><label name='y'/><label name='z'/></labels>")
    before = {file: file.read_text() for file in tmp_path.iterdir()}
    with pytest.raises(InputError, match=fault):
        convert(tmp_path / "d-train.csv", tmp_path / arguments[0], *arguments[1:])
    assert {file: file.read_text() for file in tmp_path.iterdir()} == before


def test_the_gene_ontology_converts(public_data, tmp_path):
    source = public_data / "hierarchical/pheno_GO/pheno_GO.valid.arff"
    convert(source, tmp_path / "go.arff")
    assert_same_cells(read(tmp_path / "go.arff"), read(source))
    assert open_in_mulan(tmp_path / "go.arff").getNumLabels() == 3127


def test_only_its_own_output_is_replaced(tmp_path):
    first, second, out = (tmp_path / f"{name}.arff" for name in ("first", "second", "out"))
    first.write_text(CLUS_DAG)
    second.write_text(CLUS_DAG)
    with pytest.raises(InputError, match="is not an ARFF file that mlfs wrote"):
        convert(first, second)
    assert second.read_text() == CLUS_DAG
    convert(first, out)
    convert(first, second, out)
    assert read(out).X.shape[0] == 6
