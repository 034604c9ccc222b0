"""What labels are called: as evidence, in a vocabulary, and in the outputs."""

import json
import pickle
import random
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

import mlfs_weka as mw

pytestmark = pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")

TOPICS = ["refund", "delivery", "invoice", "voucher", "warranty", "discount", "account", "parcel"]
FILLERS = [
    "please",
    "hello",
    "what",
    "about",
    "today",
    "soon",
    "thanks",
    "again",
    "still",
    "really",
    "maybe",
    "why",
    "now",
    "help",
]
CODES = {topic: f"T{place}" for place, topic in enumerate(TOPICS)}
SKOS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix ex: <http://example.org/> .
ex:all a skos:ConceptScheme ; skos:prefLabel "Everything"@en .
ex:food a skos:Concept ; skos:prefLabel "Essen"@de, "Food"@en ; skos:notation "1" ;
    skos:narrower ex:bread .
ex:fruit a skos:Concept ; skos:altLabel "Berries"@en ; skos:prefLabel "Fruit"@en ;
    skos:notation "11" ; skos:broader ex:food, ex:elsewhere ; skos:definition "Sweet"@en .
ex:bread a skos:Concept ; skos:prefLabel "Bread"@en ; skos:notation "12" .
ex:old a skos:Concept ; skos:prefLabel "Victuals"@en ;
    <http://www.w3.org/2002/07/owl#deprecated> true .
"""


def tickets(rows=64, tags=None, seed=0):
    chance = random.Random(seed)
    topics = [TOPICS[row % len(TOPICS)] for row in range(rows)]
    texts = [" ".join(chance.sample([topic, *chance.sample(FILLERS, 3)], 4)) for topic in topics]
    return pd.DataFrame({"text": texts, "tags": [(tags or {}).get(own, own) for own in topics]})


def load(rows, **options):
    return mw.load(rows, text="text", label_list="tags", **options)


def fit(rows, vocabulary=None, **parameters):
    return mw.LocalFeatureSelectionBR(vocabulary=vocabulary, **parameters).fit(load(rows))


def stored(model, path):
    model.save(path)
    labels = json.loads(zipfile.ZipFile(path).read("manifest.json"))["hierarchy"]
    return {label["name"]: label.get("vocabulary") for label in labels}


def vocabulary_of(data):
    entries = data._java.arrays().vocabulary
    return {tag: (own["names"], own["descriptions"]) for tag, own in entries.items()}


def mlfs(*arguments):
    command = [sys.executable, "-m", "mlfs_weka", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("tag", ["lost_password", "LostPassword", "http://x.org/a/lost-password"])
def test_a_tag_finds_words_that_its_rows_lack(tag):
    rows = pd.concat([tickets(), pd.DataFrame({"text": ["cannot sign in"], "tags": [tag]})])
    assert fit(rows).predict_top(["I lost my password"], 1)[0][0][0] == tag


def test_many_rows_correct_a_name_that_misleads():
    """So few words for so many rows are fitted by the primal solver."""
    rows = tickets(1600, tags={"refund": "parcel", "parcel": "refund"})
    rows.loc[0, "tags"] = "password"
    model = mw.LocalFeatureSelectionBR().fit(load(rows, tokens="words"))
    assert model.predict_tags(["refund now", "parcel now"]) == [["parcel"], ["refund"]]
    assert model.predict_top(["password now"], 1)[0][0][0] == "password"


def test_a_label_that_is_unknown_in_every_row_is_not_predicted():
    rows = tickets()
    labels = rows.tags.str.get_dummies().assign(password=np.nan)
    model = mw.LocalFeatureSelectionBR().fit(rows.text, labels)
    assert not model.predict_proba(["hello", "refund now"])[:, -1].any()


@pytest.mark.parametrize("parameters", [{}, {"budget": 30}])
def test_a_label_without_a_row_is_predicted_and_served(parameters, tmp_path):
    model = fit(tickets(), {"c7": ["password", "login"]}, **parameters)
    texts = ["please password now", "login help", "refund please", "hello"]
    assert model.predict_tags(texts) == [["c7"], ["c7"], ["refund"], []]
    model.save(tmp_path / "m.mlfs")
    tagger = mw.Tagger.load(tmp_path / "m.mlfs")
    np.testing.assert_allclose(tagger.probabilities(texts), model.predict_proba(texts), atol=1e-6)
    assert tagger.tags(texts[:1], names=True) == [["password"]]
    assert next(iter(tagger.explain(texts[:1])[0]["c7"])) == "text:password"


def test_names_take_their_places_from_a_budget():
    model = fit(tickets(), {f"new{n}": f"thing{n}" for n in range(5)}, budget=6)
    assert len(model.selected_features_) <= 6 * len(model.label_names_)


def test_names_that_the_rows_do_not_bear_out_change_nothing():
    rows = tickets(tags=CODES)
    chance = random.Random(1)
    misleading = {code: chance.choice(FILLERS) for code in CODES.values()} | {"T9": "hello"}
    plain, named = fit(rows), fit(rows, misleading)
    np.testing.assert_allclose(
        named.predict_proba(rows.text)[:, :-1], plain.predict_proba(rows.text), atol=1e-9
    )
    assert not named.predict_proba(["hello"])[0, -1]


def test_a_model_holds_no_forbidden_word_of_a_name(tmp_path):
    (tmp_path / "names.csv").write_text(
        "tag,name,description\nc7,Zebrafish tank,about ZEBRAFISH\nrefund,refund,zebrafish money\n"
    )
    data = load(tickets(), vocabulary=tmp_path / "names.csv", ignore="text:zebrafish")
    model = mw.LocalFeatureSelectionBR().fit(data)
    assert stored(model, tmp_path / "m.mlfs")["c7"]["names"] == ["███ tank"]
    with zipfile.ZipFile(tmp_path / "m.mlfs") as archive:
        content = b"".join(map(archive.read, archive.namelist())).lower()
    assert b"text:tank" in content and b"zebr" not in content and b"fish" not in content


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "v.csv",
            'tag,name,synonyms,description,parent\na,Apple,"pome; malus",Red,b\nc,Cherry,,,\n',
        ),
        (
            "v.csv",
            "\ufeffID;Alt labels;Name;Definition\r\na;pome|malus;Apple;Red\r\nc;;Cherry;\r\n",
        ),
        ("v.tsv", "tag\tname\tnote\n<a>\tApple\tRed\n<a>\tpome\t\n<a>\tmalus\t\n<c>\tCherry\t\n"),
        (
            "v.jsonl",
            '{"tag": "a", "name": "Apple", "synonyms": ["pome", "malus"], "description": "Red"}\n'
            '{"tag": "c", "name": "Cherry"}\n',
        ),
    ],
)
def test_a_vocabulary_as_people_save_it(name, text, tmp_path):
    (tmp_path / name).write_text(text, newline="")
    rows = pd.DataFrame({"text": ["x y", "y z", "z w"], "tags": ["a", "b", "?"]})
    with pytest.warns(mw.NoticeWarning) as notices:
        data = load(rows, vocabulary=tmp_path / name)
    assert any("lacks 1 tag, kept without a name: b" in str(own.message) for own in notices)
    assert (data.label_names, data.hierarchy) == (["a", "b", "c"], {})
    expected = {"a": (["Apple", "pome", "malus"], ["Red"]), "c": (["Cherry"], [])}
    assert vocabulary_of(pickle.loads(pickle.dumps(data))) == expected
    np.testing.assert_array_equal(data.Y[:, 2], [0, 0, np.nan])


def test_a_list_needs_no_header_and_label_columns_gain_no_label(tmp_path):
    (tmp_path / "v.txt").write_text("a\nc\n")
    rows = pd.DataFrame({"text": ["x y", "y z"], "tags": ["a", "a"]})
    assert load(rows, vocabulary=tmp_path / "v.txt").label_names == ["a", "c"]
    columns = pd.DataFrame({"text": ["x y", "y z"], "a": [1, 0]})
    data = mw.load(columns, text="text", labels="a", vocabulary=tmp_path / "v.txt")
    assert data.label_names == ["a"]


@pytest.mark.parametrize(
    ("fruit", "bread", "food"),
    [
        [f"http://example.org/{own}" for own in ("fruit", "bread", "food")],
        ("ex:fruit", "ex:bread", "ex:food"),
        ("fruit", "bread", "food"),
        ("11", "12", "1"),
        ("Fruit", "Bread", "Food"),
    ],
)
def test_skos_gives_names_and_as_labels_a_hierarchy(fruit, bread, food, tmp_path):
    (tmp_path / "v.ttl").write_text(SKOS)
    rows = pd.DataFrame({"text": ["red apple", "rye loaf"], "tags": [[fruit], [bread]]})
    names = {fruit: (["Fruit", "Berries"], ["Sweet"]), bread: (["Bread"], [])}
    names[food] = ["Food", "Essen"], []
    flat = load(rows, vocabulary=tmp_path / "v.ttl")
    assert (vocabulary_of(flat), flat.hierarchy) == (names, {})
    nested = load(rows, labels=tmp_path / "v.ttl", add_ancestors=True)
    assert (vocabulary_of(nested), nested.hierarchy) == (names, {fruit: [food], bread: [food]})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("v.ttl", "not turtle", "is not valid"),
        ("v.nt", "<a:b> <a:c> <a:d> .\n", "has no SKOS concepts"),
        ("v.csv", "tag,name\n,Apple\n", "a row without a tag"),
        ("v.csv", 'tag,v\na,"[1, 2, 3]"\n', "is no vector of 2 numbers"),
    ],
)
def test_a_bad_vocabulary_is_refused(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    rows = pd.DataFrame({"text": ["x y", "y z"], "v": [[0.1, 0.2], [0.3, 0.5]], "tags": ["a", "b"]})
    with pytest.raises(mw.InputError, match=message):
        load(rows, vocabulary=tmp_path / name)


def test_the_next_version_keeps_the_vocabulary(tmp_path):
    rows = tickets(tags=CODES)
    names = {code: topic for topic, code in CODES.items()} | {"T9": "password"}
    rows.to_csv(tmp_path / "rows.csv", index=False)
    new = fit(rows, names).retrain(tmp_path / "rows.csv", rename_label="T0=money")
    assert new.predict_tags(["password please", "refund now"]) == [["T9"], ["money"]]
    assert stored(new, tmp_path / "m.mlfs")["money"] == {"names": ["refund"]}


def test_every_front_end_shows_names_and_the_most_specific(tmp_path):
    (tmp_path / "v.ttl").write_text(SKOS.replace('"Bread"', '"Fruit"'))
    texts = [f"{word} {filler}" for filler in FILLERS for word in ("apple", "loaf", "spoon")]
    rows = pd.DataFrame({"text": texts, "tags": ["fruit", "bread", ""] * len(FILLERS)})
    data = load(rows, labels=tmp_path / "v.ttl", add_ancestors=True)
    model = mw.LocalFeatureSelectionLCN().fit(data)
    model.save(path := tmp_path / "m.mlfs")
    new, expected = ["apple", "loaf", "spoon"], [["Fruit (fruit)"], ["Fruit (bread)"], []]
    assert model.predict_tags(new, names=True)[0] == ["Food", "Fruit (fruit)"]
    assert model.predict_tags(new, names=True, most_specific=True) == expected
    assert mw.Tagger.load(path).tags(new, names=True, most_specific=True) == expected
    pd.DataFrame({"text": new}).to_csv(tmp_path / "new.csv", index=False)
    shown = "--names", "--most-specific", "--top", 1, "--explain", "--format", "json"
    printed = mlfs("predict", tmp_path / "new.csv", "--model", path, *shown)
    lines = [json.loads(line) for line in printed.splitlines()]
    assert [line["tags"] for line in lines] == expected
    assert [lines[0]["top"][0]["label"]] == list(lines[0]["explanation"]) == expected[0]


def embedded(rows, seed, noise=0.6):
    """Texts that tell nothing, and vectors that lie near their topic's."""
    generator = np.random.default_rng(seed)
    centres = np.random.default_rng(0).normal(size=(len(TOPICS), 24))
    topics = np.arange(rows) % len(TOPICS)
    vectors = 5 + centres[topics] + noise * generator.normal(size=(rows, 24))
    texts = [" ".join(generator.choice(FILLERS, 4)) for _ in topics]
    table = pd.DataFrame({"text": texts, "v": list(vectors), "tags": [f"T{n}" for n in topics]})
    return table, pd.DataFrame({"tag": list(CODES.values()), "v": list(5 + centres)})


def test_a_vector_is_one_block_whatever_its_axes_and_unit():
    (rows, _), (new, _) = embedded(64, 1, noise=1.5), embedded(80, 2, noise=1.5)
    turn = 1000 * np.linalg.qr(np.random.default_rng(3).normal(size=(24, 24)))[0]
    turned, turned_new = (own.assign(v=list(np.stack(own.v) @ turn)) for own in (rows, new))
    found = fit(rows).predict_proba(new)
    np.testing.assert_allclose(fit(turned).predict_proba(turned_new), found, atol=0.02)
    assert (found.argmax(axis=1) == np.arange(80) % 8).mean() > 0.6


def test_a_vector_of_noise_does_not_drown_the_words():
    generator = np.random.default_rng(0)
    rows, new = (
        tickets(tags=CODES, seed=seed).assign(v=list(generator.normal(size=(64, 200))))
        for seed in (1, 2)
    )
    assert fit(rows).predict_tags(new) == [[tag] for tag in new.tags]


def test_a_label_without_a_row_is_found_by_its_own_vector(tmp_path):
    (rows, vocabulary), (new, _) = embedded(64, 1), embedded(32, 2)
    model = fit(rows[rows.tags != "T7"], vocabulary)
    assert [top[0][0] for top in model.predict_top(new, 1)] == list(new.tags)
    model.save(tmp_path / "m.mlfs")
    new.at[0, "v"] = None
    served = mw.Tagger.load(tmp_path / "m.mlfs").probabilities(new)
    np.testing.assert_allclose(served, model.predict_proba(new), atol=1e-6)
    assert served[0].max() < 0.5
