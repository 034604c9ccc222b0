"""Reads a SKOS vocabulary as a list of what it says of each concept."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from pyoxigraph import Literal

from mlfs_weka._errors import InputError
from mlfs_weka._rdf._triples import quads

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_FACTS = {
    _SKOS + "prefLabel": "name",
    _XL + "prefLabel": "name",
    _SKOS + "altLabel": "synonym",
    _XL + "altLabel": "synonym",
    _SKOS + "hiddenLabel": "synonym",
    _SKOS + "definition": "description",
    _SKOS + "scopeNote": "description",
    _SKOS + "notation": "notation",
    _SKOS + "broader": "broader",
}
_NO_CONCEPTS = {_SKOS + name for name in ("ConceptScheme", "Collection", "OrderedCollection")}

#: A concept's IRI, what is said of it, and the value.
Fact = tuple[str, str, str]


def facts(path: Path, encoding: str | None) -> list[Fact]:
    """Return each concept's names, descriptions and parents, and other ways to write its tag.

    Names come first, and of those the ones in the language that has the most.
    """
    said: dict[str, list[tuple[str, object]]] = defaultdict(list)
    forms: dict[str, Literal] = {}
    others: set[str] = set()
    prefixes: dict[str, str] = {}
    for quad in quads(path, encoding, False, prefixes):
        subject, predicate, value = _text(quad.subject), quad.predicate.value, quad.object
        if predicate in _FACTS:
            said[subject].append((_FACTS[predicate], value))
        elif predicate == _SKOS + "narrower":
            said.setdefault(subject, [])
            said[_text(value)].append(("broader", quad.subject))
        elif predicate == _XL + "literalForm" and isinstance(value, Literal):
            forms[subject] = value
        elif predicate == _TYPE and _text(value) == _SKOS + "Concept":
            said.setdefault(subject, [])
        elif predicate == _TYPE and _text(value) in _NO_CONCEPTS:
            others.add(subject)
        elif predicate == _DEPRECATED and _text(value) == "true":
            said[subject].append(("deprecated", value))
    concepts = {
        iri: [(fact, _literal(fact, value, forms)) for fact, value in own]
        for iri, own in said.items()
        if iri not in others and {fact for fact, _ in own} != {"deprecated"}
    }
    if not concepts:
        raise InputError(f"{path} has no SKOS concepts. Give skos:prefLabel for each label.")
    languages = Counter(
        _language(value) for own in concepts.values() for fact, value in own if fact == "name"
    )
    ranks = {language: rank for rank, (language, _) in enumerate(languages.most_common())}
    found: list[Fact] = []
    for iri, own in concepts.items():
        found += [(iri, *spelling) for spelling in _spellings(iri, prefixes)]
        own.sort(key=lambda pair: (pair[0] != "name", ranks.get(_language(pair[1]), len(ranks))))
        found += [
            (iri, fact, _text(value))
            for fact, value in own
            if (_text(value) in concepts if fact == "broader" else isinstance(value, Literal))
        ]
    return found


def _literal(fact: str, value: object, forms: dict[str, Literal]) -> object:
    """SKOS-XL keeps a name in a node of its own."""
    return value if fact == "broader" or isinstance(value, Literal) else forms.get(_text(value))


def _text(term: object) -> str:
    return str(getattr(term, "value", ""))


def _language(term: object) -> str | None:
    return getattr(term, "language", None)


def _spellings(iri: str, prefixes: dict[str, str]) -> list[tuple[str, str]]:
    spellings = [("local", re.split("[#/:]", iri.rstrip("#/"))[-1])]
    if fitting := [name for name, start in prefixes.items() if iri.startswith(start)]:
        longest = max(fitting, key=lambda name: len(prefixes[name]))
        spellings.append(("prefixed", f"{longest}:{iri.removeprefix(prefixes[longest])}"))
    return spellings
