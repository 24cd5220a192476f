"""Entries as a wordnet in the Global WordNet Association's XML format, WN-LMF 1.3."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from lexloom.files.errors import LexloomError
from lexloom.files.xml import add, as_document, identifier, writable
from lexloom.lexicon.parts_of_speech import BY_LETTER

Entry = Mapping[str, Any]
_Sense = tuple[str, int]  # a word and the number of its sense

_SCHEMAS = "https://globalwordnet.github.io/schemas/"
_DOCTYPE = f'<!DOCTYPE LexicalResource SYSTEM "{_SCHEMAS}WN-LMF-1.3.dtd">'
_LETTERS = {pos: letter for letter, pos in BY_LETTER.items()}
_RELATIONS = {
    **dict.fromkeys(["synonym", "variant", "abbreviation"], ("SynsetRelation", "eq_synonym")),
    "broader": ("SynsetRelation", "hypernym"),
    "narrower": ("SynsetRelation", "hyponym"),
    "sibling": ("SynsetRelation", "similar"),
    "related": ("SynsetRelation", "also"),
    "opposite": ("SenseRelation", "antonym"),
    "derived": ("SenseRelation", "derivation"),
}
_REVERSE = {"broader": "narrower", "narrower": "broader"}


class _Link(NamedTuple):
    relation: str
    score: float


def wordnet_lmf(entries: Iterable[Entry], language: str) -> str:
    """A synset for each sense. Collocates have no place in the format."""
    kept = [entry for entry in entries if entry["senses"]]
    if not kept:
        raise LexloomError("There is no sense to export, and WN-LMF needs at least one.")
    name, links = f"lexloom-{language}", _links(kept)

    def sense_id(sense: _Sense) -> str:
        return f"{identifier(name, sense[0])}.{sense[1]}"

    def synset_id(sense: _Sense) -> str:
        return f"{sense_id(sense)}.synset"

    def relate(parent: Element, own: _Sense) -> None:
        for other, link in links[own].items():
            tag, kind = _RELATIONS[link.relation]
            if tag == f"{parent.tag}Relation":
                target = (sense_id if parent.tag == "Sense" else synset_id)(other)
                about = {"dc:type": link.relation, "note": f"score {link.score:.3f}"}
                SubElement(parent, tag, {"relType": kind, "target": target, **about})

    root = Element("LexicalResource", {"xmlns:dc": f"{_SCHEMAS}dc/"})
    # The format requires an address and a licence, which only the corpus's owner can give.
    about = {"label": "Senses induced by Lexloom", "email": "", "license": "", "version": "1"}
    lexicon = SubElement(root, "Lexicon", {"id": name, "language": language, **about})
    synsets = []
    for entry in kept:
        word, pos = entry["word"], _LETTERS.get(entry["pos"], "u")
        note = f"frequency {entry['frequency']}"
        lexical = SubElement(lexicon, "LexicalEntry", id=identifier(name, word), note=note)
        SubElement(lexical, "Lemma", writtenForm=writable(word), partOfSpeech=pos)
        for sense in entry["senses"]:
            own, note = (word, sense["sense"]), f"share {sense['share']:.3f}"
            element = SubElement(
                lexical, "Sense", id=sense_id(own), synset=synset_id(own), note=note
            )
            relate(element, own)
            add(element, "Count", str(sense["uses"]))
            synset = Element("Synset", id=synset_id(own), ili="", partOfSpeech=pos)
            if label := writable(sense["label"]).strip():
                add(synset, "Definition", label)
            relate(synset, own)
            for example in sense["examples"]:
                source = {"dc:source": writable(example["document"])}
                add(synset, "Example", writable(example["text"]), **source)
            synsets.append(synset)
    lexicon.extend(synsets)
    return as_document(root, _DOCTYPE)


def _links(entries: Sequence[Entry]) -> dict[_Sense, dict[_Sense, _Link]]:
    """One relation for a pair of senses, stated from both ends. The higher score decides."""
    pos = {(x["word"], sense["sense"]): x["pos"] for x in entries for sense in x["senses"]}
    claims = [
        ((entry["word"], sense["sense"]), (near["word"], near["sense"]), near)
        for entry in entries
        for sense in entry["senses"]
        for near in sense["neighbours"]
    ]
    links: dict[_Sense, dict[_Sense, _Link]] = defaultdict(dict)
    for own, other, near in sorted(claims, key=lambda claim: -claim[2]["score"]):
        if other not in pos or other == own or other in links[own]:
            continue
        if (relation := near["relation"]) in _REVERSE:
            lower, upper = (own, other) if relation == "broader" else (other, own)
            # A wordnet's hierarchy has no loops, and keeps to one part of speech.
            if pos[own] != pos[other] or _is_under(upper, lower, links):
                relation = "related"
        links[own][other] = _Link(relation, near["score"])
        links[other][own] = _Link(_REVERSE.get(relation, relation), near["score"])
    return links


def _is_under(sense: _Sense, top: _Sense, links: Mapping[_Sense, Mapping[_Sense, _Link]]) -> bool:
    seen, level = set(), {sense}
    while level and top not in level:
        seen |= level
        above = (x for own in level for x, link in links[own].items() if link.relation == "broader")
        level = set(above) - seen
    return bool(level)
