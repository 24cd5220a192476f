"""The senses of other words that are nearest to each sense, their relations, and its label."""

from collections.abc import Collection

import numpy as np

from lexloom.lexicon.variants import find_variants
from lexloom.lexicon.wordnet_relations import read_senses, relation
from lexloom.lexicon.wordnet_source import Database
from lexloom.sense_space.inventory import Inventory
from lexloom.senses.drafting.tables import Row
from lexloom.vectors.table import Matrix

_SHOWN, _CANDIDATES = 10, 60
_LEAST = 0.5  # further off, a small corpus has no neighbour to offer
_IN_LABEL = 2


def of_senses(entry: Row, centres: Matrix, inventory: Inventory) -> list[list[Row]]:
    """Another word stands once in a list, and one of its senses under one of this word's only."""
    scores = centres @ inventory.vectors.T
    scores[:, inventory.rows.get(entry["word"], [])] = -1
    for cosines, sense in zip(scores, entry["senses"], strict=True):
        cosines[inventory.other_than.get(sense["pos"], [])] = -1
    scores[scores < scores.max(0)] = -1
    lists = []
    for cosines in scores:
        found: dict[str, Row] = {}
        nearest = np.argpartition(-cosines, min(_CANDIDATES, len(cosines) - 1))[:_CANDIDATES]
        for row in sorted(nearest.tolist(), key=lambda row: (-cosines[row], inventory.senses[row])):
            other, score = inventory.senses[row], round(float(cosines[row]), 3)
            if cosines[row] >= _LEAST:
                sense = other.sense if other.described else None
                found.setdefault(other.word, {"word": other.word, "sense": sense, "score": score})
        lists.append(list(found.values())[:_SHOWN])
    return lists


class Relations:
    """What a neighbour is to its word, as far as spelling and WordNet tell."""

    def __init__(
        self, words: Collection[tuple[str, str]], language: str, wordnet: Database | None
    ) -> None:
        """Each word comes with a part of speech."""
        self._variants = find_variants(sorted({word for word, _ in words}), language)
        found = read_senses(wordnet, words) if wordnet else []
        self._senses = dict(zip(words, found, strict=False))
        self._in_any = {word: senses for (word, _), senses in sorted(self._senses.items())}

    def of(self, word: str, neighbour: str, pos: str) -> str:
        senses, others = (
            self._senses.get((x, pos)) or self._in_any.get(x) for x in (word, neighbour)
        )
        listed = senses and others and relation(word, senses, neighbour, others)
        if neighbour in self._variants.get(word, ()) and listed != "derived":
            return "variant"
        return listed or "related"


def add(entry: Row, lists: list[list[Row]], relations: Relations) -> None:
    """With them come labels, as in "lamp, glow (bright)", of words that no commoner sense's has."""
    word, used = entry["word"], {entry["word"]}
    for sense, near in zip(entry["senses"], lists, strict=True):
        sense["neighbours"] = near = [
            x | {"relation": relations.of(word, x["word"], sense["pos"])} for x in near
        ]
        fitting = (x["word"] for x in near if x["relation"] not in ("opposite", "variant"))
        first = [x for x in fitting if x not in used][:_IN_LABEL]
        rest = [x["word"] for x in sense["collocates"] if x["word"] not in used.union(first)]
        rest = rest[: 1 + _IN_LABEL - len(first)]
        used.update(first, rest)
        label = f"{', '.join(first)} ({', '.join(rest)})" if rest else ", ".join(first)
        sense["renamed"] = bool(sense["label"])
        sense["label"] = sense["label"] or label.strip() or f"{word} {sense['sense']}"
