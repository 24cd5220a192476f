"""A user's dictionary: a table, TEI, LIFT, DMLex, or a published wordnet or thesaurus."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from lxml import etree

from lexloom.dictionary.senses import Dictionary, Sense
from lexloom.files import saving
from lexloom.files.errors import LexloomError
from lexloom.files.rows import as_word
from lexloom.files.tables import read_named
from lexloom.files.text import open_bytes, open_text
from lexloom.lexicon.parts_of_speech import CONTENT, UNKNOWN
from lexloom.lexicon.synsets import Synset, read_synsets

_DEFINING_SYNONYMS = 5
_COLUMNS = {
    "word": ["lemma", "headword", "term", "entry"],
    "definition": ["gloss", "meaning"],
    "pos": ["part of speech", "word class"],
    "example": ["examples"],
    "id": ["sense id", "key"],
}
_POS = dict(
    zip((r"n\.?$|noun|nom$", r"v[it]?\.?$|verb", r"[as]\.?$|adj", "r$|adv"), CONTENT, strict=True)
)
# By the root: the way to the senses, and from each to its word, definition, pos and examples.
_LEX_0 = "ancestor::entry[form//orth][1]"
_LAYOUTS = {
    "TEI": (
        "//entry//sense",
        f"({_LEX_0}/form//orth)[1]",
        "def",
        "(ancestor-or-self::*/gramGrp/*[self::pos or @type='pos'])[last()]",
        "cit[@type='example']/quote",
    ),
    "lift": (
        "entry//sense | entry//subsense",
        "(ancestor::entry/lexical-unit/form/text)[1]",
        "(definition/form/text | gloss[not(../definition)]/text)[1]",
        "(ancestor-or-self::*/grammatical-info/@value)[last()]",
        "example/form/text",
    ),
    "lexicographicResource": (
        "entry/sense",
        "../headword",
        "definition[1]/text",
        "../partOfSpeech[1]/@tag",
        "example/text",
    ),
}


def read_dictionary(path: Path) -> Dictionary:
    senses, numbers = [], Counter[str]()
    for sense in _senses_in(path):
        if (word := as_word(sense.word)) and (definition := " ".join(sense.definition.split())):
            numbers[word] += 1
            named = (pos for x, pos in _POS.items() if re.match(x, as_word(sense.pos).lower()))
            examples = [" ".join(x.split()) for x in sense.examples if x.strip()]
            name = sense.id or f"{word}.{numbers[word]}"
            senses.append(Sense(name, word, next(named, UNKNOWN), definition, examples))
    if not senses:
        raise LexloomError(f"{path} holds no word with a definition.")
    return Dictionary(senses)


def _senses_in(path: Path) -> Iterator[Sense]:
    if synsets := read_synsets(path):
        return (sense for synset in synsets for sense in _from_synset(synset))
    with open_text(path) as file:
        start = file.read(100).lstrip()[:1]
    return {"<": _from_xml, "{": _from_dmlex}.get(start, _from_table)(path)


def _from_synset(synset: Synset) -> Iterator[Sense]:
    """Where it has no definition, a word's synonyms stand for one."""
    for word in synset.words[:1] if synset.is_headed else synset.words:
        synonyms = islice((x for x in synset.words if x != word), _DEFINING_SYNONYMS)
        name, examples = synset.sense_ids.get(word, synset.id), synset.examples.get(word, ())
        yield Sense(name, word, synset.pos, synset.definition or ", ".join(synonyms), examples)


def _from_table(path: Path) -> Iterator[Sense]:
    for _, row in read_named(path, _COLUMNS, ["pos", "example", "id"]):
        word, definition, pos, examples, name = map(saving.unescaped, row.values())
        yield Sense(name, word, pos, definition, examples.split("|"))


def _from_dmlex(path: Path) -> Iterator[Sense]:
    try:
        with open_text(path) as file:
            resource = json.load(file)
        for entry in resource.get("entries", [resource]):
            word, pos = entry["headword"], " ".join(entry.get("partsOfSpeech", []))
            for sense in entry.get("senses", []):
                texts = ([x["text"] for x in sense.get(y, [])] for y in ("definitions", "examples"))
                definitions, examples = (list(map(str, x)) for x in texts)
                yield Sense(sense.get("id", ""), str(word), pos, "".join(definitions[:1]), examples)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise LexloomError(f"{path} is no dictionary in DMLex's JSON ({error!r}).") from error


def _from_xml(path: Path) -> Iterator[Sense]:
    try:
        with open_bytes(path) as file:
            root = etree.parse(file).getroot()
    except etree.XMLSyntaxError as error:
        raise LexloomError(f"{path} is not well-formed XML ({error}).") from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    if root.tag not in _LAYOUTS:
        raise LexloomError(f"{path} starts with <{root.tag}>, so is no WN-LMF, TEI, LIFT or DMLex.")
    senses, *fields = map(etree.XPath, _LAYOUTS[root.tag])
    for sense in senses(root):
        *texts, examples = (list(map(_text, find(sense))) for find in fields)
        word, definition, pos = map("; ".join, texts)
        name = sense.get("id") or sense.get("{http://www.w3.org/XML/1998/namespace}id", "")
        yield Sense(name, word, pos, definition, examples)


def _text(found: Any) -> str:
    return str(found) if isinstance(found, str) else "".join(found.itertext())
