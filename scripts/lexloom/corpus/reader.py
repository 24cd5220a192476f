"""From files to sentences."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import sentencex

from lexloom.corpus.formats import conllu, json_lines, mediawiki, news, plain, wikiextractor
from lexloom.corpus.passages import Passage, Tag
from lexloom.textfiles import is_binary, read_lines

_READERS: dict[str, Callable[[Path], Iterator[Passage]]] = {
    "lines": plain.read_unwrapped,
    "wrapped": plain.read_wrapped,
    "tokenised": plain.read_tokenised,
    "news": news.read,
    "wikiextractor": wikiextractor.read,
    "mediawiki": mediawiki.read,
    "conllu": conllu.read,
    "jsonl": json_lines.read,
}
_SAMPLE_LINES = 500
_HAS_WORD = re.compile(r"\w")


class Sentence(NamedTuple):
    text: str
    document: str
    position: int  # among the sentences of its file
    tokenised: bool
    tags: list[Tag] | None


def detect_format(path: Path, chosen: str = "auto") -> str:
    """The name of a reader, or 'binary', from the content alone unless one is chosen."""
    if is_binary(path):
        return "binary"
    if chosen != "auto":
        return chosen
    sample = [line[:5000] for line in islice(read_lines(path), _SAMPLE_LINES)]
    filled = [line.strip() for line in sample if line.strip()]
    markup = " ".join(line for line in filled[:20] if line.startswith("<"))
    if "<mediawiki" in markup:
        return "mediawiki"
    if "<doc " in markup:
        return "wikiextractor"
    if news.DOC_START.search(markup):
        return "news"
    if re.match(r'\[?\s*\{\s*"', " ".join(filled[:3])):
        return "jsonl"
    first_row = next((line for line in filled if not line.startswith("#")), "")
    if re.match(r"1(-\d+)?\t", first_row) and first_row.count("\t") == conllu.COLUMNS - 1:
        return "conllu"
    return plain.layout(sample)


def read_sentences(path: Path, file_format: str, language: str) -> Iterator[Sentence]:
    position = 0
    for passage in _READERS[file_format](path):
        if passage.tokenised:
            texts = [text] if (text := passage.text.strip()) else []
        else:
            pieces = sentencex.segment(language, " ".join(passage.text.split()))
            texts = [piece.strip() for piece in pieces if _HAS_WORD.search(piece)]
        for text in texts:
            yield Sentence(text, passage.document, position, passage.tokenised, passage.tags)
            position += 1
