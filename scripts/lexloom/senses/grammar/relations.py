"""The grammatical relations of a word sketch (Kilgarriff et al. 2004)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexloom.senses.grammar.tagging import CLOSED, Tagged
from lexloom.senses.sampling.counted_text import Numbers

MODIFIER, OBJECT, SUBJECT, ARGUMENT, PREPOSITION, CONJUNCT, NEAR = range(7)
NO_MARKER = -1
WINDOW = 4  # words on each side
# What its dependents are to a head, and its heads to a dependent.
_NAMES = (
    ("modifiers", "modifies"),
    ("objects", "object of"),
    ("subjects", "subject of"),
    ("nouns", "verbs"),  # where the order of words does not tell a subject from an object
    ("{} …", "… {}"),
    ("and/or", "and/or"),
    ("beside", "beside"),
)


class Links(NamedTuple):
    """Pairs of tokens."""

    heads: Numbers
    dependents: Numbers
    kinds: Numbers
    markers: Numbers  # the token of a preposition between them

    @classmethod
    def of(
        cls, kind: int, heads: Numbers, dependents: Numbers, markers: Numbers | int = NO_MARKER
    ) -> "Links":
        return cls(*np.broadcast_arrays(heads, dependents, kind, markers))

    @classmethod
    def joined(cls, parts: Iterable["Links"]) -> "Links":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def both_ways(self) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """Each token, the other one, the relation from its side, and the marker."""
        is_directed = self.kinds < CONJUNCT
        return (
            np.append(self.heads, self.dependents),
            np.append(self.dependents, self.heads),
            np.append(2 * self.kinds, 2 * self.kinds + is_directed),
            np.tile(self.markers, 2),
        )


def name(relation: int, marker: str) -> str:
    return _NAMES[relation // 2][relation % 2].format(marker)


def by_nearness(text: Tagged) -> Links:
    """For a language of which neither parses nor patterns are known."""
    words, sentence = np.flatnonzero(text.pos != CLOSED), text.part.sentence
    pairs = ((words[:-step], words[step:]) for step in range(1, WINDOW + 1))
    links = Links.joined(Links.of(NEAR, *pair) for pair in pairs)
    is_near = links.dependents - links.heads <= WINDOW
    is_near &= sentence[links.heads] == sentence[links.dependents]
    return Links(*(column[is_near] for column in links))
