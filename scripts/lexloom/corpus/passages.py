"""What every format reader takes and yields."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

# (start, end, lemma, Universal Dependencies part of speech)
Tag = tuple[int, int, str, str]


@dataclass
class Task:
    """How to read, and a tally of what was passed over."""

    language: str = "en"
    column: str | None = None
    skipped: Counter[str] = field(default_factory=Counter)  # by what they are, in the plural


class Passage(NamedTuple):
    """A paragraph to split into sentences or, if `tokenised`, a sentence to keep as it is."""

    document: str
    text: str
    tokenised: bool = False
    tags: list[Tag] | None = None
    heads: list[int] | None = None
