"""Whether a hyphen at a line's end belongs to the word ("well-known") or to the typesetter."""

import re
from collections import Counter
from functools import cached_property
from itertools import chain, islice

from lexloom.files.text import Source, plain_letters, read_lines
from lexloom.lexicon.lemmas import is_known

_WORD = re.compile(r"\w+(?:-\w+)*")
_CONJUNCTIONS = ("and", "or", "und", "oder")
_EVIDENCE_LINES = 200_000


class Hyphenation:
    """Goes by how the file spells the word elsewhere, and then by a dictionary."""

    def __init__(self, path: Source, language: str) -> None:
        self._path, self._language = path, language

    def join(self, line: str, following: str) -> str:
        """`line` ends in a hyphen."""
        before, after = _WORD.findall(line[-100:]), _WORD.match(following)
        if not (before and after):
            return line + following
        if after[0] in _CONJUNCTIONS and not self._is_word(before[-1] + after[0]):
            return f"{line} {following}"  # "nineteenth- and twentieth-century"
        head, tail = before[-1].rpartition("-")[2], after[0].partition("-")[0]
        spellings = (before[-1] + after[0], f"{before[-1]}-{after[0]}")
        solid, hyphenated = (self._spellings[word.lower()] for word in spellings)
        if solid != hyphenated:
            is_solid = solid > hyphenated
        elif (
            self._is_word(f"{head}-{tail}")
            or not (head + tail).isalpha()
            or (tail[0].isupper() and not head.isupper())
        ):
            is_solid = False
        else:
            is_solid = self._is_word(head + tail) or not all(map(self._is_word, (head, tail)))
        return (line[:-1] if is_solid else line) + following

    @cached_property
    def _spellings(self) -> Counter[str]:
        lines = (line[:5000] for line in islice(read_lines(self._path), _EVIDENCE_LINES))
        chunks = Counter(chain.from_iterable(plain_letters(x).lower().split() for x in lines))
        found = Counter[str]()
        for chunk, count in chunks.items():
            for word in (chunk,) if chunk.isalpha() else _WORD.findall(chunk):
                found[word] += count
        return found

    def _is_word(self, form: str) -> bool:
        return is_known(form.lower(), self._language)
