"""What every format reader yields."""

from typing import NamedTuple

# (start, end, lemma, Universal Dependencies part of speech)
Tag = tuple[int, int, str, str]


class Passage(NamedTuple):
    """A paragraph to split into sentences or, if `tokenised`, a sentence to keep as it is."""

    document: str
    text: str
    tokenised: bool = False
    tags: list[Tag] | None = None
