"""Writing XML."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lexloom.files.errors import LexloomError

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def identifier(prefix: str, word: str) -> str:
    """An XML name that stays the same from one export to the next. It adds no dot."""
    return f"{prefix}-" + re.sub("[^A-Za-z0-9-]", lambda found: f"_{ord(found[0]):x}_", word)


def writable(text: str) -> str:
    """With a space for each character that XML cannot hold."""
    return _NOT_XML.sub(" ", text)


def add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    if _NOT_XML.search(text):
        raise LexloomError(f"XML cannot hold the control character in {text!r}. Remove that word.")
    SubElement(parent, tag, attributes).text = text


def as_document(root: Element, *prolog: str) -> str:
    indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return "\n".join([declaration, *prolog, tostring(root, encoding="unicode"), ""])
