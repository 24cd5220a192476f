"""The senses of other words that are nearest to each sense, and a label made from them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexloom.sense_space.inventory import Inventory
from lexloom.vectors.table import Matrix

_SHOWN, _CANDIDATES = 10, 60
_LEAST = 0.5  # further off, a small corpus has no neighbour to offer
_IN_LABEL = 2
Neighbour = dict[str, Any]


def of_senses(word: str, centres: Matrix, inventory: Inventory) -> list[list[Neighbour]]:
    """Another word stands once in a list, and one of its senses under one of this word's only."""
    scores = centres @ inventory.vectors.T
    scores[:, inventory.rows.get(word, [])] = -1
    scores[scores < scores.max(0)] = -1
    lists = []
    for own in scores:
        found: dict[str, Neighbour] = {}
        nearest = np.argpartition(-own, min(_CANDIDATES, len(own) - 1))[:_CANDIDATES]
        for row in sorted(nearest.tolist(), key=lambda row: (-own[row], inventory.senses[row])):
            other = inventory.senses[row]
            if own[row] >= _LEAST:
                sense, score = other.sense if other.described else None, round(float(own[row]), 3)
                found.setdefault(other.word, {"word": other.word, "sense": sense, "score": score})
        lists.append(list(found.values())[:_SHOWN])
    return lists


def labels(
    word: str, neighbours: Sequence[list[Neighbour]], collocates: Sequence[list[dict[str, Any]]]
) -> list[str]:
    """As in "lamp, glow (bright)": two neighbours and a collocate, none a commoner sense's."""
    used, made = {word}, []
    for number, (near, beside) in enumerate(zip(neighbours, collocates, strict=True), 1):
        fitting = (x["word"] for x in near if x["relation"] not in ("opposite", "variant"))
        first = [x for x in fitting if x not in used][:_IN_LABEL]
        rest = [x["word"] for x in beside if x["word"] not in used.union(first)]
        rest = rest[: 1 + _IN_LABEL - len(first)]
        used.update(first, rest)
        label = f"{', '.join(first)} ({', '.join(rest)})" if rest else ", ".join(first)
        made.append(label.strip() or f"{word} {number}")
    return made
