"""Writers for SKOS and TBX."""

import json
import re
from collections.abc import Mapping
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lexloom.files.errors import LexloomError
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.thesaurus.export.concepts import Concepts

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def skos(concepts: Concepts, base: str, language: str) -> str:
    """In Turtle."""
    if not re.fullmatch(r'[A-Za-z][\w+.-]*:[^\s<>"{}|^`\\]*', base):
        raise LexloomError(f"--base must be an IRI, such as urn:lexloom:, not '{base}'.")

    def iri(word: str) -> str:
        return f"<{base}{quote(word, safe='')}>"

    def label(word: str) -> str:
        return f"{json.dumps(word, ensure_ascii=False)}@{language}"  # JSON's strings are Turtle's

    blocks = [
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n",
        f"<{base}> a skos:ConceptScheme .\n",
    ]
    for word, concept in concepts.items():
        values = {
            "inScheme": [f"<{base}>"],
            "prefLabel": [label(word)],
            "altLabel": list(map(label, concept.others)),
            "broader": list(map(iri, sorted(concept.broader))),
            "narrower": list(map(iri, sorted(concept.narrower))),
            "related": list(map(iri, sorted(concept.related))),
        }
        facts = (f"skos:{name} {', '.join(found)}" for name, found in values.items() if found)
        blocks.append(" ;\n    ".join([f"{iri(word)} a skos:Concept", *facts]) + " .\n")
    return "\n".join(blocks)


def tbx(concepts: Concepts, pos: Mapping[str, str], language: str) -> str:
    """TBX-Basic in the form of 2008, with `martif`: some tools do not read that of 2019."""
    root = Element("martif", {"type": "TBX-Basic", "xml:lang": language})
    header = SubElement(root, "martifHeader")
    _add(SubElement(SubElement(header, "fileDesc"), "sourceDesc"), "p", "Lexloom")
    _add(SubElement(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body = SubElement(SubElement(root, "text"), "body")
    for word, concept in concepts.items():
        entry = SubElement(body, "termEntry", id=_identifier(word))
        for other in sorted(concept.related):
            _add(entry, "ref", other, type="crossReference", target=_identifier(other))
        terms = SubElement(entry, "langSet", {"xml:lang": language})
        for term, kind in {word: "", **concept.others}.items():
            notes = {
                "partOfSpeech": pos[term] if pos.get(term) in CONTENT else "other",
                "termType": "" if kind == "synonym" else kind,
                "administrativeStatus": f"{'admitted' if kind else 'preferred'}Term-admn-sts",
            }
            _add(group := SubElement(terms, "tig"), "term", term)
            for name in filter(notes.get, notes):
                _add(group, "termNote", notes[name], type=name)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _identifier(word: str) -> str:
    """An XML name that stays the same from one export to the next."""
    return "c-" + re.sub("[^A-Za-z0-9-]", lambda found: f"_{ord(found[0]):x}_", word)


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    if _NOT_XML.search(text):
        raise LexloomError(f"XML cannot hold the control character in {text!r}. Remove that word.")
    SubElement(parent, tag, attributes).text = text
