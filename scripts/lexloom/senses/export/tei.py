"""Entries in TEI Lex-0."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

from lexloom.files.xml import add, as_document, writable
from lexloom.senses.drafting.tables import Row
from lexloom.senses.export.articles import Article, articles, collocations


def tei(entries: Sequence[Row], language: str) -> str:
    root = Element("TEI", xmlns="http://www.tei-c.org/ns/1.0", type="lex-0")
    about = SubElement(header := SubElement(root, "teiHeader"), "fileDesc")
    add(SubElement(about, "titleStmt"), "title", "Entries drafted by Lexloom")
    publication = SubElement(about, "publicationStmt")
    SubElement(publication, "publisher")  # only the corpus's owner can fill these in
    SubElement(SubElement(publication, "availability"), "p")
    languages = SubElement(SubElement(header, "profileDesc"), "langUsage")
    SubElement(languages, "language", ident=language, role="objectLanguage")
    body = SubElement(SubElement(root, "text"), "body")
    for article in articles(entries):
        _add_entry(body, article, language, "mainEntry")
    return as_document(root)


def _add_entry(parent: Element, article: Article, language: str, kind: str) -> None:
    entry = SubElement(parent, "entry", {"xml:id": article.id, "xml:lang": language, "type": kind})
    add(SubElement(entry, "form", type="lemma"), "orth", writable(article.word))
    for form in article.forms:
        add(SubElement(entry, "form", type="inflected"), "orth", writable(form))
    add(SubElement(entry, "gramGrp"), "gram", article.pos, type="pos")
    add(entry, "note", str(article.frequency), type="frequency")
    for name, sense in article.numbered():
        element = SubElement(entry, "sense", {"xml:id": name})
        if label := sense.get("label"):
            add(element, "usg", writable(label), type="hint")
        if sense["definition"]:
            add(element, "def", writable(sense["definition"]))
        if sense["draft"]:
            add(element, "note", "The definition is a draft.", type="status")
        for example in sense["examples"]:
            cited = SubElement(element, "cit", type="example")
            add(cited, "quote", writable(example["text"]))
            add(cited, "bibl", writable(example["document"]))
        for relation, text in collocations(sense):
            add(typical := SubElement(element, "form", type="collocation"), "orth", writable(text))
            add(typical, "lbl", writable(relation))
    for phrase in article.phrases:
        _add_entry(entry, phrase, language, "relatedEntry")
