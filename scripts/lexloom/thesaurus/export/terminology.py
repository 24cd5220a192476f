"""Writers for SKOS and TBX."""

import json
import re
from collections.abc import Mapping
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from lexloom.files.errors import LexloomError
from lexloom.files.xml import add, as_document, identifier
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.thesaurus.export.concepts import Concepts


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
    add(SubElement(SubElement(header, "fileDesc"), "sourceDesc"), "p", "Lexloom")
    add(SubElement(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body = SubElement(SubElement(root, "text"), "body")
    for word, concept in concepts.items():
        entry = SubElement(body, "termEntry", id=identifier("c", word))
        for other in sorted(concept.related):
            add(entry, "ref", other, type="crossReference", target=identifier("c", other))
        terms = SubElement(entry, "langSet", {"xml:lang": language})
        for term, kind in {word: "", **concept.others}.items():
            notes = {
                "partOfSpeech": pos[term] if pos.get(term) in CONTENT else "other",
                "termType": "" if kind == "synonym" else kind,
                "administrativeStatus": f"{'admitted' if kind else 'preferred'}Term-admn-sts",
            }
            add(group := SubElement(terms, "tig"), "term", term)
            for name in filter(notes.get, notes):
                add(group, "termNote", notes[name], type=name)
    return as_document(root)
