"""Entries as a wordnet in the Global WordNet Association's XML format, WN-LMF 1.3."""

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

from lexloom.files.xml import add, as_document, identifier, writable
from lexloom.lexicon.parts_of_speech import BY_LETTER
from lexloom.pairs.relations import SAME, converse
from lexloom.senses.drafting.tables import Row, heading
from lexloom.senses.export.articles import articles

_Links = dict[str, dict[str, tuple[str, float]]]  # by the ids of two senses: relation and score

_SCHEMAS = "https://globalwordnet.github.io/schemas/"
_DOCTYPE = f'<!DOCTYPE LexicalResource SYSTEM "{_SCHEMAS}WN-LMF-1.3.dtd">'
_LETTERS = {pos: letter for letter, pos in BY_LETTER.items()}
_RELATIONS = {
    **dict.fromkeys(SAME, ("SynsetRelation", "eq_synonym")),
    "broader": ("SynsetRelation", "hypernym"),
    "narrower": ("SynsetRelation", "hyponym"),
    "sibling": ("SynsetRelation", "similar"),
    "related": ("SynsetRelation", "also"),
    "opposite": ("SenseRelation", "antonym"),
    "derived": ("SenseRelation", "derivation"),
}


def wordnet_lmf(entries: Sequence[Row], language: str) -> str:
    """A synset for each sense. Collocates and phrases are left out."""
    name, root = f"lexloom-{language}", Element("LexicalResource", {"xmlns:dc": f"{_SCHEMAS}dc/"})
    # The format requires an address and a licence, which only the corpus's owner can give.
    about = {"label": "Senses induced by Lexloom", "email": "", "license": "", "version": "1"}
    lexicon = SubElement(root, "Lexicon", {"id": name, "language": language, **about})
    links, synsets = _links(entries, name), []
    for article in articles(entries):
        word, pos = article.word, _LETTERS.get(article.pos, "u")
        # The first keeps the id that a word has if it is of one part of speech.
        key = identifier(name, word) + f".{pos}" * (article.senses[0]["sense"] > 1)
        lexical = SubElement(lexicon, "LexicalEntry", id=key, note=f"frequency {article.frequency}")
        SubElement(lexical, "Lemma", writtenForm=writable(word), partOfSpeech=pos)
        for sense in article.senses:
            key, note = _id(name, word, sense["sense"]), f"share {sense['share']:.3f}"
            element = SubElement(lexical, "Sense", id=key, synset=f"{key}.synset", note=note)
            synset = Element("Synset", id=f"{key}.synset", ili="", partOfSpeech=pos)
            if label := writable(heading({**sense, "also": None})).strip():
                add(synset, "Definition", label)
            for other, (relation, score) in links[key].items():
                tag, kind = _RELATIONS[relation]
                parent, end = (element, "") if tag == "SenseRelation" else (synset, ".synset")
                about = {"dc:type": relation, "note": f"score {score:.3f}"}
                SubElement(parent, tag, {"relType": kind, "target": other + end, **about})
            add(element, "Count", str(sense["uses"]))
            for example in sense["examples"]:
                source = {"dc:source": writable(example["document"])}
                add(synset, "Example", writable(example["text"]), **source)
            synsets.append(synset)
    lexicon.extend(synsets)
    return as_document(root, _DOCTYPE)


def _id(lexicon: str, word: str, sense: int | None) -> str:
    return f"{identifier(lexicon, word)}.{sense}"


def _links(entries: Sequence[Row], name: str) -> _Links:
    """One relation for a pair of senses, stated from both ends. The higher score decides."""
    senses = {_id(name, x["word"], y["sense"]): (y["pos"], y) for x in entries for y in x["senses"]}
    claims = [(key, near) for key, (_, sense) in senses.items() for near in sense["neighbours"]]
    links: _Links = defaultdict(dict)
    for source, near in sorted(claims, key=lambda claim: -claim[1]["score"]):
        target = _id(name, near["word"], near["sense"])
        if target not in senses or target == source or target in links[source]:
            continue
        if (relation := near["relation"]) in ("broader", "narrower"):
            lower, upper = (source, target) if relation == "broader" else (target, source)
            # A wordnet's hierarchy has no loops, and keeps to one part of speech.
            if senses[source][0] != senses[target][0] or _is_under(upper, lower, links):
                relation = "related"
        links[source][target] = relation, near["score"]
        links[target][source] = converse(relation), near["score"]
    return links


def _is_under(sense: str, top: str, links: _Links) -> bool:
    seen, level = set(), {sense}
    while level and top not in level:
        seen |= level
        linked = (pair for lower in level for pair in links[lower].items())
        level = {upper for upper, (relation, _) in linked if relation == "broader"} - seen
    return bool(level)
