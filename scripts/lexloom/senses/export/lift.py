"""Entries in LIFT 0.13, which SIL's FieldWorks (FLEx) imports."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

from lexloom.files.xml import add, as_document, writable
from lexloom.senses.drafting.tables import Row
from lexloom.senses.export.articles import Article, articles, collocations


def lift(entries: Sequence[Row], language: str) -> str:
    root = Element("lift", producer="Lexloom", version="0.13")
    for article in articles(entries):
        _add_entry(root, article, language)
        for phrase in article.phrases:
            entry = _add_entry(root, phrase, language)
            SubElement(entry, "relation", type="_component-lexeme", ref=article.id)
    return as_document(root)


def _add_entry(root: Element, article: Article, language: str) -> Element:
    def add_text(parent: Element, tag: str, text: str, **attributes: str) -> None:
        form = SubElement(SubElement(parent, tag, attributes), "form", lang=language)
        add(form, "text", writable(text))

    add_text(entry := SubElement(root, "entry", id=article.id), "lexical-unit", article.word)
    forms = f"; also as {', '.join(article.forms)}" if article.forms else ""
    add_text(entry, "note", f"Frequency {article.frequency}{forms}")
    for name, sense in article.numbered():
        element = SubElement(entry, "sense", id=name)
        SubElement(element, "grammatical-info", value=article.pos.capitalize())
        if label := sense.get("label"):
            add(SubElement(element, "gloss", lang=language), "text", writable(label))
        if sense["definition"]:
            add_text(element, "definition", sense["definition"])
        if sense["draft"]:
            add_text(element, "note", "The definition is a draft.")
        if typical := "; ".join(text for _, text in collocations(sense)):
            add_text(element, "note", typical, type="grammar")
        for example in sense["examples"]:
            add_text(element, "example", example["text"], source=writable(example["document"]))
    return entry
