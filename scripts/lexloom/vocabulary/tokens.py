"""Cutting text into words: one text by a pattern, or many at once and alike by array operations."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import NDArray

# Hyphenated words are one token, and so is "don't", lest it count for the noun "don".
_TOKEN = regex.compile(r"(\w+(?:-\w+)*(?:['’]t\b)?)")
_ASCII_TOKEN = re.compile(_TOKEN.pattern, re.ASCII)  # faster, but blind to combining marks


def split(text: str) -> list[str]:
    """The gaps and the words in turn, with a gap at each end."""
    parts: list[str] = (_ASCII_TOKEN if text.isascii() else _TOKEN).split(text)
    return parts


class Tokens(NamedTuple):
    forms: list[str]  # each once
    lengths: NDArray[np.int64]  # of each text, in tokens
    indexes: NDArray[np.int32]  # into `forms`, for each token
    starts: NDArray[np.int64]


def split_all(texts: Sequence[str]) -> Tokens:
    codes = np.frombuffer(" ".join(["", *texts, " "]).encode("utf-32-le"), np.uint32)
    inside = _inside_words(codes)
    starts = np.flatnonzero(inside[1:] & ~inside[:-1]) + 1
    origins = np.cumsum([1, *(len(text) + 1 for text in texts)])
    lengths = np.diff(np.searchsorted(starts, origins))
    spaced = np.where(inside, codes, np.uint32(ord(" "))).tobytes().decode("utf-32-le").strip()
    words = pc.ascii_split_whitespace(pa.array([spaced], pa.large_string())).flatten()
    encoded = words[: len(starts)].dictionary_encode()
    return Tokens(
        encoded.dictionary.to_pylist(),
        lengths,
        encoded.indices.to_numpy(),
        starts - np.repeat(origins[:-1], lengths),
    )


def _inside_words(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    known = np.zeros(int(codes.max(initial=127)) + 1, bool)
    for code in [*range(128), *np.unique(codes[codes > 127]).tolist()]:
        known[code] = _is_letter(code)
    inside: NDArray[np.bool_] = known[codes]
    marks = np.flatnonzero((codes == ord("'")) | (codes == ord("’")))
    negations = marks[inside[marks - 1] & (codes[marks + 1] == ord("t")) & ~inside[marks + 2]]
    hyphens = np.flatnonzero(codes == ord("-"))
    hyphens = hyphens[inside[hyphens - 1] & inside[hyphens + 1]]
    for joints in (negations, hyphens):
        inside[joints[~np.isin(joints - 2, negations)]] = True  # nothing follows "n't"
    return inside


@cache
def _is_letter(code: int) -> bool:
    return bool(_TOKEN.match(chr(code)))
