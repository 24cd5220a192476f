"""Finding the words of a language that writes no spaces between them, by ICU's dictionaries."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from lexloom.files.errors import LexloomError

UNSPACED = frozenset({"zh", "ja", "th", "lo", "km", "my"})


def segmenter(language: str) -> Any:
    try:
        from icu4py.breakers import WordBreaker
    except ImportError:
        raise LexloomError(
            f"The language '{language}' has no spaces between its words, so it needs a segmenter. "
            "Run: pip install icu4py"
        ) from None
    return WordBreaker


def word_spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    # By the segments' lengths, as ICU's own offsets count UTF-16 units.
    spans = pairwise([0, *accumulate(map(len, segmenter(language)(text, language)))])
    return ((start, end) for start, end in spans if text[start].isalnum())
