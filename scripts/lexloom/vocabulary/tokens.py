"""Cutting text into words: one text by a pattern, or many at once and alike by array operations."""

import re
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import regex
from numpy.typing import NDArray

from lexloom.lexicon.function_words import ENGLISH
from lexloom.lexicon.segmenting import UNSPACED, word_spans

# Hyphenated words are one token, and so is "don't", lest it count for the noun "don".
_TOKEN = regex.compile(r"(\w+(?:-\w+)*(?:['’][tT]\b)?)")
_ASCII_TOKEN = re.compile(_TOKEN.pattern, re.ASCII)  # faster, but blind to combining marks
# Marks that some languages have inside a word. In French, most apostrophes do part two words.
_INNER_MARKS = {
    "fr": r"(?<=\baujourd)'(?=hui)|(?<=\bquelqu)'(?=une?\b)|(?<=\bpresqu)'(?=[îi]le)"
    r"|(?<=\bprud)'(?=hom)|(?<=\bentr)'|(?<=\w-d)'(?=\w)",
    "ca": r"(?<=l)·(?=l)",
    **dict.fromkeys(["uk", "be", "uz", "sw"], r"(?<=\w)'(?=\w)"),
    "nl": r"(?<=\w)'(?=(?:s|tje|n)\b)",
}
# Signs that belong to a name. Each branch starts with its sign, so that the search can skip there.
_SIGNS = re.compile(
    r"""
      \+ (?<=L\+) \+ (?!\+|L)                         # C++, C++11
    | \+ (?: (?<=L\+) | (?<=L\d\+) ) (?![\w+])        # HIV+, CD4+
    | \# (?<=\bL\#) (?![\w\#])                        # F#
    | &  (?<=L&) (?=LL?\b)                            # R&D, AT&T
    | /  (?<=\bL/) (?=L(?![\w+\#]))                   # I/O
    | \. (?= (?:[a-z]{2,4}|[A-Z]{2,4}|Net) \b )       # no sentence starts so
         (?: (?<=\wL\.) | (?<=L\d\.) | (?<![^\s(/]\.) ) # Node.js, D3.js, .NET
         (?! (?i:FUNCTION) \b )                       # but a space may be missing
    """.replace("L", r"[^\W\d_]").replace("FUNCTION", "|".join(sorted(ENGLISH))),
    re.VERBOSE,
)


def has_sign(form: str) -> bool:
    return not form.isalnum() and any(sign in form for sign in "+#&/.")


def split(text: str, language: str = "en") -> list[str]:
    """The gaps and the words in turn, with a gap at each end."""
    if language in UNSPACED:
        edges = [0, *chain(*word_spans(text, language)), len(text)]
        return [text[start:end] for start, end in pairwise(edges)]
    whole = _with_letters(text, language)
    parts = (_ASCII_TOKEN if whole.isascii() else _TOKEN).split(whole)
    return [text[start:end] for start, end in pairwise([0, *accumulate(map(len, parts))])]


def _with_letters(text: str, language: str) -> str:
    """Underscores, which count as letters, stand in for the marks inside words."""
    if language in _INNER_MARKS:  # the look ahead lets the search skip to the marks
        text = re.sub(f"(?i)(?=['·])(?:{_INNER_MARKS[language]})", "_", text)
    return _SIGNS.sub(lambda signs: "_" * len(signs[0]), text)


class Tokens(NamedTuple):
    forms: list[str]  # each once
    lengths: NDArray[np.int64]  # of each text, in tokens
    indexes: NDArray[np.int32]  # into `forms`, for each token
    starts: NDArray[np.int64]

    def ends(self) -> NDArray[np.int64]:
        return np.asarray(self.starts + np.fromiter(map(len, self.forms), np.int64)[self.indexes])

    def joined(self) -> NDArray[np.bool_]:
        """Whether each token follows another of its text, with just one character between."""
        joined = self.starts == np.roll(self.ends(), 1) + 1
        joined[self.firsts()] = False
        return np.asarray(joined)

    def firsts(self) -> NDArray[np.int64]:
        return np.asarray((np.cumsum(self.lengths) - self.lengths)[self.lengths > 0])


def split_all(texts: Sequence[str], language: str = "en") -> Tokens:
    if language in UNSPACED:
        return _segmented(texts, language)
    whole = " ".join(["", *texts, "  "])
    inside = _inside_words(_with_letters(whole, language))
    edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    # Arrow takes the words where they lie, by their offsets in UTF-8.
    data = whole.encode()
    first_bytes = np.flatnonzero(np.frombuffer(data, np.uint8) & 0xC0 != 0x80)
    offsets = pa.py_buffer(np.append(first_bytes[edges], len(data)))
    in_turn = pa.LargeStringArray.from_buffers(len(edges), offsets, pa.py_buffer(data))
    words = in_turn.take(np.arange(0, len(edges), 2)).dictionary_encode()  # not the gaps
    origins = np.cumsum([1, *(len(text) + 1 for text in texts)])
    lengths = np.diff(np.searchsorted(edges[::2], origins))
    starts = edges[::2] - np.repeat(origins[:-1], lengths)
    return Tokens(words.dictionary.to_pylist(), lengths, words.indices.to_numpy(), starts)


def _segmented(texts: Sequence[str], language: str) -> Tokens:
    spans = [list(word_spans(text, language)) for text in texts]
    forms = (text[a:b] for text, found in zip(texts, spans, strict=True) for a, b in found)
    words = pa.array(forms, pa.string()).dictionary_encode()
    lengths = np.fromiter(map(len, spans), np.int64)
    starts = np.fromiter((start for found in spans for start, _ in found), np.int64)
    return Tokens(words.dictionary.to_pylist(), lengths, words.indices.to_numpy(), starts)


def _inside_words(text: str) -> NDArray[np.bool_]:
    """For each character, whether `_TOKEN` would take it."""
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    is_letter = np.bincount(codes) > 0
    is_letter[is_letter] = [bool(_TOKEN.match(chr(code))) for code in np.flatnonzero(is_letter)]
    inside: NDArray[np.bool_] = is_letter[codes]
    marks = np.flatnonzero((codes == ord("'")) | (codes == ord("’")))
    ends_in_t = np.isin(codes[marks + 1], list(b"tT")) & ~inside[marks + 2]
    negations = marks[inside[marks - 1] & ends_in_t]
    hyphens = np.flatnonzero(codes == ord("-"))
    joints = np.append(negations, hyphens[inside[hyphens - 1] & inside[hyphens + 1]])
    inside[joints[~np.isin(joints, negations + 2)]] = True  # none follows "n't"
    return inside
