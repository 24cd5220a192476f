"""Words whose first neighbours differ. This is all that a method without relations can tell."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np

from lexloom.terminal.moves import Row
from lexloom.thesaurus.diff.links import UNLISTED, Keys, Links
from lexloom.thesaurus.published import Published

TOP = 10  # as many as a look-up shows


class Lists:
    def __init__(self, run: Published, method: str, keys: Keys) -> None:
        self._keys, self._links = keys, Links(run, f"{method}/neighbours.parquet", keys, [])
        rows = np.arange(len(words := keys.ends(self._links.keys)[0]))
        firsts = np.where(np.diff(words, prepend=-1), rows, 0)
        self._ranks = rows - np.maximum.accumulate(firsts) + 1

    def beyond(self, other: "Lists") -> Iterator[tuple[str, str, int, int | None]]:
        """Word, neighbour and both ranks, of the first neighbours that are not so in `other`."""
        rows = np.flatnonzero(self._ranks <= TOP)
        there = other._links.find(self._links.keys[rows])
        ranks = np.zeros(len(rows), int)
        ranks[there != UNLISTED] = other._ranks[there[there != UNLISTED]]
        has_moved = (ranks == 0) | (ranks > TOP)
        rows, ranks = rows[has_moved], ranks[has_moved]
        pairs = self._keys.pairs(self._links.keys[rows])
        for pair, own, far in zip(pairs, self._ranks[rows].tolist(), ranks.tolist(), strict=True):
            yield *pair, own, far or None


def changed(old: Lists, new: Lists, words: Collection[str]) -> list[Row]:
    """Of `words`. A move at the head of a list counts far more than one from tenth to eleventh."""
    rows = defaultdict[str, Row](lambda: {"new": [], "lost": []})
    size = defaultdict[str, float](float)
    for kind, own, other in (("new", new, old), ("lost", old, new)):
        for word, neighbour, near, far in own.beyond(other):
            if word in words:
                before, after = (far, near) if kind == "new" else (near, far)
                rows[word][kind].append({"word": neighbour, "old_rank": before, "new_rank": after})
                size[word] += 1 / near - (1 / far if far else 0)
    return [{"word": x, **rows[x]} for x in sorted(rows, key=lambda x: (-size[x], x))]
