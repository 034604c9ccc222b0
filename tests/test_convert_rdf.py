import bz2
import gzip
import random

import pyoxigraph
import pytest
from converting import convert, open_in_mulan

from mlfs_weka import _bridge
from mlfs_weka._convert._rdf import GraphOptions, read_graph
from mlfs_weka._errors import InputError

PREFIXES = """\
@prefix : <http://example.org/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
GRAPH = f"""{PREFIXES}
:Dog a owl:Class ; rdfs:subClassOf :Pet, :Animal, :Dog, [ a owl:Restriction ] .
:Pet rdfs:subClassOf :Animal . :Animal rdfs:subClassOf owl:Thing . :Unicorn a owl:Class .
:kind rdfs:subPropertyOf rdf:type .
:rex a :Dog, owl:NamedIndividual ; :age 3 ; :likes :rex ; :kind :Dog .
:ann a :Person ; :owns :rex, :untyped, [ a :Pet ; :age 1 ] .
:bob a :Person .
"""
XML = """\
<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [{}]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://example.org/">
<e:Café rdf:about="&e;a?b&amp;c"><e:name>&e; &lt;</e:name></e:Café>
</rdf:RDF>"""


def graph(folder, text=GRAPH, name="g.ttl", **options):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_graph([folder / name], GraphOptions(**options))


def rows(data):
    """Each entity's features and labels, by name."""
    names = [feature.name for feature in data.features] + list(data.label_names)
    cells = [[*x, *y] for x, y in zip(data.X.toarray(), data.Y.toarray(), strict=True)]
    return {
        "blank" if entity.startswith("_:") else entity.removeprefix("http://example.org/"): [
            name for name, cell in zip(names, row, strict=True) if cell == 1
        ]
        for entity, row in zip(data.asides["id"], cells, strict=True)
    }


def test_properties_become_features_and_closed_classes_labels(tmp_path):
    data = graph(tmp_path)
    assert rows(data) == {
        "rex": ["in:likes", "in:owns", "out:age", "out:likes", "Animal", "Dog", "Pet"],
        "ann": ["out:owns", "Person"],
        "blank": ["in:owns", "out:age", "Animal", "Pet"],
        "bob": ["Person"],
    }
    assert data.label_names == ["Animal", "Dog", "Person", "Pet", "Unicorn"]
    assert data.hierarchy == {"Dog": ["Pet"], "Pet": ["Animal"]}


def test_qualified_features_name_the_other_end_but_never_the_entity_itself(tmp_path):
    assert rows(graph(tmp_path, qualified=True, top_types=2, drop_empty=True)) == {
        "rex": ["in:owns:Person", "Animal"],
        "ann": ["out:owns:Dog", "out:owns:Pet", "Person"],
        "blank": ["in:owns:Person", "Animal"],
    }


def test_types_may_come_from_another_graph(tmp_path):
    other = tmp_path / "types.ttl"
    other.write_text(f"{PREFIXES} :rex a :Good, <http://other.org/Good> .")
    assert rows(graph(tmp_path, types=[other], ignore=["likes", "http://example.org/age"])) == {
        "rex": ["in:owns", "http://example.org/Good", "http://other.org/Good"]
    }


@pytest.mark.parametrize(
    ("name", "syntax", "pack"),
    [
        ("g.nt.gz", pyoxigraph.RdfFormat.N_TRIPLES, gzip.compress),
        ("g.RDF.bz2", pyoxigraph.RdfFormat.RDF_XML, bz2.compress),
        ("g.n3", pyoxigraph.RdfFormat.TURTLE, lambda text: b"\xef\xbb\xbf" + text),
    ],
)
def test_every_syntax_gives_the_same_rows(tmp_path, name, syntax, pack):
    triples = (quad.triple for quad in pyoxigraph.parse(GRAPH, pyoxigraph.RdfFormat.TURTLE))
    text = pack(pyoxigraph.serialize(triples, format=syntax))
    assert rows(graph(tmp_path, text, name)) == rows(graph(tmp_path))


@pytest.mark.parametrize("encoding", ["Shift_JIS", "EUC-JP", "GB18030", "UTF-16", "windows-1251"])
@pytest.mark.parametrize("declared", [True, False])
def test_xml_is_read_in_the_encoding_that_it_or_the_user_names(tmp_path, encoding, declared):
    text = XML.format("<!ENTITY e 'http://example.org/'>").replace("Café", "Кафе")
    text = text.replace("ISO-8859-1", encoding) if declared else text
    long = text.replace("&lt;", "ж" * 70_000).encode(encoding)
    data = graph(tmp_path, long, "g.rdf", encoding=None if declared else encoding)
    assert data.label_names == ["Кафе"]


@pytest.mark.parametrize("encoding", ["no-such", "zlib", "Shift_JIS"])
def test_xml_in_an_unknown_or_wrong_encoding_is_refused(tmp_path, encoding):
    text = XML.format("").replace("ISO-8859-1", encoding).replace("é", "é<")
    with pytest.raises(InputError, match="--encoding"):
        graph(tmp_path, text.encode("latin1"), "g.rdf")


def test_xml_may_have_internal_entities_and_its_own_encoding(tmp_path):
    text = XML.format("<!ENTITY h 'http:'><!ENTITY e '&h;//example.org/'>").encode("latin1")
    assert rows(graph(tmp_path, text, "g.owl")) == {"a?b&c": ["out:name", "Café"]}


GROWING = "".join(f"<!ENTITY e{i} '{f'&e{i + 1};' * 10}'>" for i in range(10))


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("g.rdf", XML.format("<!ENTITY e SYSTEM 'g.rdf'>"), "'e' is external"),
        ("g.rdf", XML.format(f"{GROWING}<!ENTITY e10 'x'><!ENTITY e '&e0;'>"), "amplification"),
        ("g.rdf", XML.format("<!ENTITY e 'http://e/'>")[:-10], "not valid RDF/XML"),
        ("g.rdf", "<a xmlns='http://e/'>" * 101, "100 levels"),
        ("g.ttl", GRAPH + ":a :b", "not valid Turtle"),
        ("g.ttl", GRAPH.encode() + b":a :b '\xe9' .", "--encoding"),
        ("g.ttl.gz", gzip.compress(GRAPH.encode())[:-20], "Cannot read"),
        ("g.ttl", GRAPH + ":Animal rdfs:subClassOf :Dog .", "cycle"),
        (
            "g.ttl",
            GRAPH + "".join(f":c{i} rdfs:subClassOf :c{i + 1} . " for i in range(100)),
            "100 levels",
        ),
        ("g.ttl", PREFIXES + ":a :b :c .", "--types"),
        ("g.ttl", PREFIXES + ":a a :c .", "no features"),
    ],
    ids=range(11),
)
def test_a_bad_graph_is_refused(tmp_path, name, text, fault):
    with pytest.raises(InputError, match=fault):
        graph(tmp_path, text.encode("latin1") if isinstance(text, str) else text, name)


def test_a_mistyped_property_is_refused(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'owns'"):
        graph(tmp_path, ignore=["own"])


@pytest.mark.parametrize(
    ("name", "clean"),
    [("g.ttl", GRAPH), ("g.rdf", XML.format("<!ENTITY e 'http://e/'>"))],
    ids=["ttl", "xml"],
)
def test_a_damaged_graph_gives_data_or_a_clear_error(tmp_path, name, clean):
    chance = random.Random(1)
    outcomes = set()
    for attempt in range(200):
        at = chance.randrange(len(clean))
        text = clean[:at] + chance.choice("<>&;:.'\"[]\\ a") + clean[at + chance.randrange(3) :]
        try:
            outcomes.add(bool(rows(graph(tmp_path, text.encode("latin1"), f"{attempt}{name}"))))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_the_options_of_other_data_apply_to_a_graph(tmp_path):
    (tmp_path / "g.ttl").write_text(GRAPH)
    convert(tmp_path / "g.ttl", tmp_path / "g.arff", "--sample=3", "--min-label-count=1")
    data = _bridge.read([tmp_path / "g.arff"], {"id": "id"})
    assert data.rows == 3
    assert "Unicorn" not in data.label_names
    with pytest.raises(InputError, match="--text does not apply"):
        convert(tmp_path / "g.ttl", tmp_path / "g.arff", "--text=age")


def test_mutagenesis_has_its_known_shape(public_data, tmp_path):
    convert(public_data / "rdf/mutagenesis.owl.gz", tmp_path / "m.arff", "--features=qualified")
    mulan = open_in_mulan(tmp_path / "m.arff")
    assert (mulan.getNumInstances(), mulan.getNumLabels()) == (14_145, 86)
    assert mulan.getCardinality() == pytest.approx(2.400, abs=0.001)
    features = _bridge.read([tmp_path / "m.arff"], {"id": "id"}).features
    assert len(features) == 101
    properties = {feature.name.split(":")[1] for feature in features}
    assert properties == {"hasAtom", "hasBond", "hasStructure", "inBond"}


def test_both_exports_of_aifb_have_the_same_entities_and_classes(public_data, tmp_path):
    shapes = set()
    for name in ("aifb-fixed_complete.n3", "aifb_stripped.nt.gz"):
        convert(public_data / "rdf" / name, tmp_path / "a.arff")
        mulan = open_in_mulan(tmp_path / "a.arff")
        shapes.add((mulan.getNumInstances(), mulan.getNumLabels(), mulan.getCardinality()))
    assert len(shapes) == 1
