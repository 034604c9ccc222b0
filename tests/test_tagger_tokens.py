"""The tagger finds exactly the terms that Java's tokenizers give."""

import csv
import gzip
import random
from itertools import filterfalse
from pathlib import Path

import jpype
import pytest

from mlfs_tagger import InputError
from mlfs_tagger.features import text as text_package
from mlfs_tagger.features.text._characters import CLASSES, STARTS, WORD
from mlfs_tagger.features.text._folding import CASELESS, SPACED, TOKENIZERS, fold
from mlfs_tagger.features.text._vocabulary import LONGEST_TEXT, Vocabulary
from mlfs_weka import _jvm

ROOT = Path(__file__).resolve().parent.parent
AWKWARD = (
    "abAIİıiΣσςΟόé19_ \t\n.,-'\"*^!=蜂蜜のレーｶﾞＡ！น้ำผึ้งहिन्दी।가\u1100\u1161\u11a8ﬁǅẞ"  # noqa: RUF001
    "😂🇩🇪𠮷𐐀\U0001fae0\u0301\u0307\u0338\u0345\ufe0f\u200d\u00ad\u0870\u2c2f\U00011f00\x00"
    "ßµǰΐᾳᏸ\u200b\u200c\u034f\ufeff\U000e0100"
)


def assert_same_terms(texts, tokenizer, names=("WORDS", "PAIRS", "SYMBOLS", "PIECES", "OPENING")):
    _jvm.start()
    rules = jpype.JClass("mlfs.data.text.Tokenizer").numbered(tokenizer)
    kind = jpype.JClass("mlfs.data.text.TokenKind")
    # Format 1 has only words and pairs.
    kinds = jpype.java.util.Set.of(*map(kind.valueOf, names[:2] if tokenizer == SPACED else names))
    join = jpype.java.lang.String.join
    expected = [set(str(join("\n", rules.terms(t, kinds, 3))).split("\n")) - {""} for t in texts]
    job = jpype.JClass("mlfs.common.Job").silent()
    lengths = list(rules.lengths(jpype.java.util.ArrayList(texts), job))
    terms = list(set().union(*expected))
    vocabulary = Vocabulary({term: index for index, term in enumerate(terms)}, tokenizer, True)
    rows, features, counted = vocabulary.find(texts)
    found = [set() for _ in texts]
    for row, feature in zip(rows.tolist(), features.tolist(), strict=True):
        found[row].add(terms[feature])
    for row, text in enumerate(texts):
        assert (found[row], counted[row]) == (expected[row], lengths[row]), ascii(text)
    for text, wanted in zip(texts[:200], expected, strict=False):
        assert {terms[feature] for feature in vocabulary.find([text])[1]} == wanted, ascii(text)


def test_both_read_the_same_table_of_characters():
    java = ROOT / "java/src/main/resources/mlfs/data/text/characters.txt"
    assert Path(text_package.__file__).with_name(java.name).read_text() == java.read_text()


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_generated_unicode(tokenizer):
    draw = random.Random(tokenizer)
    texts = ["".join(draw.choices(AWKWARD, k=draw.randrange(14))) for _ in range(2500)]
    texts += ["".join(draw.choices("ΣΣΩa1-.,' \u0301", k=draw.randrange(7))) for _ in range(1000)]
    texts += ["".join(draw.choices(AWKWARD, k=70)) for _ in range(200)]
    marks = "\u0301\u0323\u0307\u0345\u0f73\uff9e\u200d\U0001d165"
    texts += [draw.choice(AWKWARD) + "".join(draw.choices(marks, k=k)) + "a" for k in range(20, 90)]
    # Both ends of every range in the table, all that has another case, and some of the rest.
    codes = [code for start in STARTS[1:] for code in (start - 1, start)]
    codes += [code for code in range(0x20000) if chr(code).swapcase() != chr(code)]
    codes += [code for code in range(0x20000) if chr(code).istitle()]
    codes += [*range(0x1800, 0x1810), *range(0x2000, 0x2070)]
    codes += [*range(0xFE00, 0x10000), *draw.sample(range(0x20000), 2000)]
    codes = [code for code in codes if not 0xD800 <= code < 0xE000]
    texts += [
        " ".join(f"{chr(code)}a{chr(code)}" for code in codes[start : start + 64])
        for start in range(0, len(codes), 64)
    ]
    assert_same_terms(texts, tokenizer)


def test_a_letter_and_its_other_cases_fold_alike():
    letters = [chr(code) for code in range(0x20000) if CLASSES[code] == WORD]
    for other in str.upper, str.lower, str.title, str.casefold:
        pairs = [(letter, other(letter)) for letter in letters if other(letter) != letter]
        # A later Unicode can give an old letter a new capital, which the table does not know.
        pairs = [pair for pair in pairs if CLASSES[ord(pair[1][0])] == WORD]
        ours, others = zip(*pairs, strict=True)
        assert fold(ours, CASELESS) == fold(others, CASELESS)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_a_run_of_marks_ends_at_thirty(tokenizer):
    folded = fold(["q" + "\u0301\u0323" * 100_000 + "q"], tokenizer)
    assert folded == ["q" + "\u0323" * 15 + "\u0301" * 15 + "q"]


def test_a_text_past_the_limit_is_refused():
    vocabulary = Vocabulary({"a": 0}, CASELESS, False)
    assert list(vocabulary.find(["a".rjust(LONGEST_TEXT)])[1]) == [0]
    with pytest.raises(InputError, match="2,000,001 characters"):
        vocabulary.find(["a", "a" * (LONGEST_TEXT + 1)])


def test_half_a_surrogate_pair_is_a_space():
    _, found, lengths = Vocabulary({"a": 0, "b": 1}, CASELESS, True).find(["a\ud800b"])
    assert (list(found), list(lengths)) == ([0, 1], [2])


def test_every_spelling_in_the_public_text(public_data):
    """All that stands between two spaces anywhere, unless it is ASCII, which has no surprises."""
    spellings = set()
    for file in (public_data / "text").glob("*.csv.gz"):
        with gzip.open(file) as lines:
            for line in filterfalse(bytes.isascii, lines):
                spellings.update(filterfalse(bytes.isascii, line.split()))
    listed = sorted(spellings)
    assert len(listed) > 10_000
    texts = [b" ".join(listed[at : at + 200]).decode() for at in range(0, len(listed), 200)]
    assert_same_terms(texts, CASELESS, ("WORDS", "SYMBOLS"))


def test_whole_rows_of_the_public_text(public_data):
    texts = []
    for file in sorted((public_data / "text").glob("*-t*.csv.gz")):
        with gzip.open(file, "rt", encoding="utf-8", newline="") as lines:
            size = 0
            for row in csv.DictReader(lines):
                texts.append(row["text"])
                if (size := size + len(row["text"])) > 8_000:
                    break
    assert len(texts) > 300
    assert_same_terms(texts, CASELESS)
    assert_same_terms(texts, SPACED)
