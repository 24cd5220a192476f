"""Cutting text into words: one text by a pattern, or many at once and alike by array operations."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import regex
from numpy.typing import NDArray

from lexloom.lexicon.function_words import ENGLISH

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
    whole = _with_letters(text, language)
    parts = (_ASCII_TOKEN if whole.isascii() else _TOKEN).split(whole)
    return [text[start:end] for start, end in pairwise([0, *accumulate(map(len, parts))])]


def _with_letters(text: str, language: str) -> str:
    """Letters stand in for the marks inside words, with as many bytes and characters."""
    if language in _INNER_MARKS:
        text = _inner_marks(language).sub(lambda mark: "é" if mark[0] == "·" else "_", text)
    return _SIGNS.sub(lambda signs: "_" * len(signs[0]), text)


@cache
def _inner_marks(language: str) -> re.Pattern[str]:
    """The look ahead lets the search skip to the marks."""
    return re.compile(f"(?=['·])(?:{_INNER_MARKS[language]})", re.IGNORECASE)


class Tokens(NamedTuple):
    forms: list[str]  # each once
    lengths: NDArray[np.int64]  # of each text, in tokens
    indexes: NDArray[np.int32]  # into `forms`, for each token
    starts: NDArray[np.int64]

    def joined(self) -> NDArray[np.bool_]:
        """Whether each token follows another of its text, with just one character between."""
        ends = self.starts + np.fromiter(map(len, self.forms), np.int64)[self.indexes]
        joined = self.starts == np.roll(ends, 1) + 1
        joined[self.firsts()] = False
        return np.asarray(joined)

    def firsts(self) -> NDArray[np.int64]:
        return np.asarray((np.cumsum(self.lengths) - self.lengths)[self.lengths > 0])


def split_all(texts: Sequence[str], language: str = "en") -> Tokens:
    """On UTF-8, so that Arrow can take the words where they lie."""
    whole = " ".join(["", *texts, "   "])
    inside = _inside_words(data := np.frombuffer(_with_letters(whole, language).encode(), np.uint8))
    edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    offsets = pa.py_buffer(np.append(edges, len(data)))
    in_turn = pa.LargeStringArray.from_buffers(len(edges), offsets, pa.py_buffer(whole.encode()))
    words = in_turn.take(np.arange(0, len(edges), 2)).dictionary_encode()  # not the gaps
    further = np.flatnonzero(data & 0xC0 == 0x80)  # the bytes after a character's first
    passed = np.bincount(np.searchsorted(edges[::2], further, "right"), minlength=len(words) + 1)
    starts = edges[::2] - np.cumsum(passed[:-1])
    origins = np.cumsum([1, *(len(text) + 1 for text in texts)])
    lengths = np.diff(np.searchsorted(starts, origins))
    starts -= np.repeat(origins[:-1], lengths)
    return Tokens(words.dictionary.to_pylist(), lengths, words.indices.to_numpy(), starts)


def _inside_words(data: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """For each byte."""
    ascii_letters = bytes(map(_is_letter, range(128))).ljust(256, b"\0")
    inside = np.frombuffer(bytearray(data).translate(ascii_letters), bool)
    wide = np.flatnonzero(data > 127)
    codes = np.frombuffer(data[wide].tobytes().decode().encode("utf-32-le"), np.uint32)
    kinds, kind_of = np.unique(codes, return_inverse=True)
    is_first = data[wide] >= 0xC0
    is_letter = np.array(list(map(_is_letter, kinds.tolist())), bool)[kind_of]
    inside[wide] = is_letter[np.cumsum(is_first) - 1]
    marks = {1: np.flatnonzero(data == ord("'")), 3: wide[is_first][codes == ord("’")]}
    negations = {  # by the mark's bytes
        size: x[inside[x - 1] & np.isin(data[x + size], list(b"tT")) & ~inside[x + size + 1]]
        for size, x in marks.items()
    }
    ends = np.concatenate([x + size + 1 for size, x in negations.items()])
    hyphens = np.flatnonzero(data == ord("-"))
    hyphens = hyphens[inside[hyphens - 1] & inside[hyphens + 1]]
    for size, joints in (*negations.items(), (1, hyphens)):
        inside[joints[~np.isin(joints, ends), None] + np.arange(size)] = True  # none follows "n't"
    return inside


@cache
def _is_letter(code: int) -> bool:
    return bool(_TOKEN.match(chr(code)))
