"""A method's table of neighbours as numbers, so that two runs' million rows compare at once."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations.table import RELATIONS

Numbers = NDArray[np.int64]
UNLISTED = -1


class Keys:
    """One number for each word and neighbour. They sort as the words do."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = sorted(words)
        self._places = {word: place for place, word in enumerate(self.words)}

    def of(self, pairs: Iterable[tuple[str, str]]) -> Numbers:
        count, places = len(self.words), self._places
        return np.array([places[a] * count + places[b] for a, b in pairs], np.int64)

    def pairs(self, keys: Numbers) -> list[tuple[str, str]]:
        return [(self.words[a], self.words[b]) for a, b in np.transpose(self.ends(keys)).tolist()]

    def ends(self, keys: Numbers) -> tuple[Numbers, Numbers]:
        return keys // len(self.words), keys % len(self.words)

    def turned(self, keys: Numbers) -> Numbers:
        words, neighbours = self.ends(keys)
        return neighbours * len(self.words) + words


class Links:
    """Some columns of a table, in its own order. A relation is its place in `RELATIONS`."""

    def __init__(self, run: Published, name: str, keys: Keys, columns: Sequence[str]) -> None:
        words, relations = pa.array(keys.words, pa.string()), pa.array(RELATIONS)
        parts: dict[str, list[NDArray[Any]]] = {x: [] for x in ("key", *columns)}
        with run.open(name) as file:
            for batch in file.iter_batches(columns=["word", "neighbour", *columns]):
                word, neighbour = (_places(batch[x], words) for x in ("word", "neighbour"))
                parts["key"].append(word.astype(np.int64) * len(words) + neighbour)
                for x in columns:
                    is_name = x == "relation"
                    own = _places(batch[x], relations).astype(np.int8) if is_name else batch[x]
                    parts[x].append(np.asarray(own))
        self.columns = {x: np.concatenate(own or [np.empty(0, int)]) for x, own in parts.items()}
        self.keys: Numbers = self.columns.pop("key")
        self._order = np.argsort(self.keys, kind="stable")

    def find(self, keys: Numbers) -> Numbers:
        """Each key's row, or `UNLISTED`."""
        if not len(self.keys):
            return np.full(len(keys), UNLISTED)
        places = np.searchsorted(self.keys, keys, sorter=self._order)
        rows = self._order[places.clip(max=len(self.keys) - 1)]
        return np.where(self.keys[rows] == keys, rows, UNLISTED)


def _places(values: pa.Array, known: pa.Array) -> NDArray[np.int32]:
    return np.asarray(pc.index_in(values, known))
