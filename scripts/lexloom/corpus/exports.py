"""Telling Lexloom's own exports, which users often save beside their texts, by how they start."""

import re
import zlib
from pathlib import Path

from lexloom.lexicon.solr_syntax import is_mapping, read_sides

REASON = "it is an export of Lexloom's"
START_BYTES = 2048
_COMMENTS = rb"(?:#[^\n]*\n|\r?\n)*+"  # which users may have added
_SEAL = "# Written by Lexloom, checksum "
_SEALED = {
    "search rules": _SEAL.encode(),
    "solr-field-type": rb'\{\s*"replace-field-type": \{\s*"name": "text_en"',
    "opensearch": rb'\{\n "(?:analysis|query)": (?s:.*)"lexloom_',
    "meilisearch": rb'\{\n(?:"[^\n]+": \["|\n\})',
    "dmlex": rb'\{\n "title": "Entries drafted by Lexloom"',
    "tei": rb"<\?xml (?s:.*)<title>Entries drafted by Lexloom<",
    "lift": rb'<\?xml [^>]+>\s*<lift producer="Lexloom"',
    "typesense": rb'\{"items": \[\n(?:\{"id": "lexloom-|\n\])',
}
_STARTS = _SEALED | {
    "solr": _COMMENTS + rb"([^\n]+) => \1, ",
    "elasticsearch-api": rb'\{\s*"synonyms_set":',
    "querqy": _COMMENTS + rb"[^\n]+ =>\r?\n  SYNONYM\(",
    "skos": rb"@prefix skos: [^\n]+\s+<[^\n]+> a skos:ConceptScheme \.",
    "tbx": rb"<\?xml [^>]+>\s*<martif (?s:.*)<p>Lexloom</p>",
    "tsv": rb"word\trank\tneighbour\tscore\tfrequency\tvariant(?:\trelation\tconfidence)?\r?\n",
    "word2vec": rb"\d+ \d+\r?\n(?=[^\n]*\.\d{5})\S+(?: -?\d[\d.e+-]*+)++(?:\r?\n| ?-?\Z)",
    "json": rb'\[\s*\{\s*"word": "[^\n]*\s+"pos": [^\n]+\s+"frequency": \d+,\s+"senses":',
    "wn-lmf": rb'<\?xml (?s:.*)<Lexicon id="lexloom-',
    "durel uses": rb"lemma\tpos\tdate\tgrouping\tidentifier\tdescription\tcontext\t"
    rb"indexes_target_token\tindexes_target_sentence\r?\n[^\t]+\t[^\t]+\t \t1\t",  # undated
    "durel clusters": rb"identifier\tcluster\r?\n",
}
# Users add rules of their own to these, so only the whole file tells that it is as we wrote it.
_RULES = {
    "solr": rb"(?:(.+?) => \1, .+\n)+",
    "querqy": rb"(?:.+ =>\r?\n(?:  SYNONYM\(\d\.\d\d\): .+\n)++(?:\r?\n)?)++",
}


def format_of(start: bytes) -> str | None:
    return next((name for name, pattern in _STARTS.items() if re.match(pattern, start)), None)


def sealed(text: str, form: str) -> str:
    """With a checksum, by which an edit shows. In JSON and XML it is white space at the end."""
    checksum = zlib.crc32(f"{form}\n{text}".encode())
    if text.startswith(("{", "<")):
        return text + f"{checksum:032b}\n".translate(str.maketrans("01", " \t"))
    return f"{_SEAL}{checksum:08x}\n{text}"


def is_unedited(file: Path, form: str) -> bool:
    """Whether it is an export of this format, to which nothing seems to have been added."""
    with file.open("rb") as opened:
        found = format_of(opened.read(START_BYTES))
    text = file.read_text("utf-8", "replace") if found in (*_SEALED, "elasticsearch-api") else ""
    if found in _SEALED or text.endswith((" \n", "\t\n")):
        return text in (sealed(x, form) for x in (text.partition("\n")[2], text[:-33]))
    form = "solr" if form == "elasticsearch" else form
    if found != form or (form in _RULES and not re.fullmatch(_RULES[form], file.read_bytes())):
        return False
    return form != "solr" or _is_generated(file.read_text("utf-8", "replace"))


def _is_generated(rules: str) -> bool:
    """People write mappings of the same form, but not in order and with their converses."""
    sides = [read_sides(line) for line in rules.split("\n") if is_mapping(line)]
    words = [mapping[0] for mapping in sides]
    pairs = {(word, other) for mapping in sides for word in mapping[0] for other in mapping[1][1:]}
    return words == sorted(words) and any(pair[::-1] in pairs for pair in pairs)
