"""What every format reader takes and yields."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

# (start, end, lemma, Universal Dependencies part of speech)
Tag = tuple[int, int, str, str]
_DATE = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:[-/.]?(0[1-9]|1[0-2])(?:[-/.]?([0-3]\d))?)?(?!\d)")


class Unreadable(Exception):
    """Why a file is passed over, where the rest of a corpus is still worth reading."""


@dataclass
class Task:
    """How to read, and a tally of what was passed over."""

    language: str = "en"
    column: str | None = None
    whole: bool = False  # a record gives one passage of all its fields, as a search engine has it
    skipped: Counter[str] = field(default_factory=Counter)  # by what they are, in the plural


class Passage(NamedTuple):
    """A paragraph to split into sentences or, if `tokenised`, a sentence to keep as it is."""

    document: str
    text: str
    tokenised: bool = False
    tags: list[Tag] | None = None
    heads: list[int] | None = None


def dated(document: object, date: str | None) -> str:
    """A document's label, from which the change branch takes its date."""
    found = _DATE.search(date or "")
    return f"{document} ({'-'.join(filter(None, found.groups()))})" if found else str(document)
