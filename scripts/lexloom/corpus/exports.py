"""Telling Lexloom's own exports, which users often save beside their texts, by how they start."""

import re

REASON = "it is an export of Lexloom's"
START_BYTES = 2048
_COMMENTS = rb"(?:#[^\n]*\n|\r?\n)*+"  # which users may have added
_STARTS = {
    "solr": _COMMENTS + rb"([^\n]+) => \1, ",
    "elasticsearch-api": rb'\{\s*"synonyms_set":',
    "querqy": _COMMENTS + rb"[^\n]+ =>\r?\n  SYNONYM\(",
    "skos": rb"@prefix skos: [^\n]+\s+<[^\n]+> a skos:ConceptScheme \.",
    "tbx": rb"<\?xml [^>]+>\s*<martif (?s:.*)<p>Lexloom</p>",
    "tsv": rb"word\trank\tneighbour\tscore\t",
    "word2vec": rb"\d+ \d+\r?\n\S+(?: -?\d[\d.e+-]*+)++(?:\r?\n| ?-?\Z)",
    "json": rb'\[\s*\{\s*"word": "[^\n]*\s+"pos": [^\n]+\s+"frequency": \d+,\s+"senses":',
    "wn-lmf": rb'<\?xml (?s:.*)<Lexicon id="lexloom-',
    "durel uses": rb"lemma\tpos\tdate\tgrouping\tidentifier\tdescription\tcontext\t"
    rb"indexes_target_token\tindexes_target_sentence\r?\n[^\t]+\t[^\t]+\t \t1\t",  # undated
    "durel clusters": rb"identifier\tcluster\r?\n",
}
_PATTERNS = list(map(re.compile, _STARTS.values()))


def is_export(start: bytes) -> bool:
    return any(pattern.match(start) for pattern in _PATTERNS)
