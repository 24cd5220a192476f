"""Uses as rows of numbers, until their sentences are read."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexloom.corpus import store
from lexloom.senses.grammar.tagging import NAMES, OTHER
from lexloom.senses.sampling.counted_text import Numbers
from lexloom.senses.sampling.occurrences import Occurrences
from lexloom.senses.sampling.sample import Use

WORD, SLOT, LOT, SENTENCE, START, END, POS, POSSIBLE = range(8)
NO_LINES = np.empty((0, POSSIBLE + 1), np.int64)


def lines_of(found: Occurrences, slots: Numbers, lots: Numbers) -> Numbers:
    """`slots` sort a word's hits into groups, and `lots` are those of the part's sentences."""
    text, first = found.text, found.hits.first
    sentence, possible = text.part.sentence[first], text.possible[first] * (found.pos != OTHER)
    columns = found.hits.words, slots, lots[sentence], text.part.ids[sentence], found.spans
    return np.column_stack([*columns, found.pos, possible])


def lowest(count: int, *parts: Numbers) -> Numbers:
    """Those of the lowest lots in each slot of each word, in order. A sentence counts once."""
    rows = np.concatenate(parts)
    rows = rows[np.lexsort(rows[:, [LOT, SLOT, WORD]].T)]
    rows = rows[np.diff(rows[:, [WORD, SLOT, LOT]], axis=0, prepend=-1).any(1)]
    return rows[ranks(rows[:, WORD] << 32 | rows[:, SLOT]) < count]


def ranks(groups: Numbers) -> Numbers:
    """Each one's place in its group. The groups are sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


class Sentences:
    def __init__(self, folders: Sequence[Path], *wanted: Numbers) -> None:
        ids = np.unique(np.concatenate(wanted))
        batches = store.batches(folders, ["id", "text", "document"], 16_384)
        found = (x.filter(np.isin(x["id"].to_numpy(), ids, assume_unique=True)) for x in batches)
        self._rows = {row["id"]: row for batch in found for row in batch.to_pylist()}

    def use(self, sentence: int, start: int, end: int, pos: Sequence[str] = ()) -> Use:
        text, document = (self._rows[sentence][x] for x in ("text", "document"))
        return Use(f"{sentence:016x}-{start}-{end}", text, start, end, document, list(pos))

    def uses(self, rows: Numbers) -> list[Use]:
        return [self.use(x[SENTENCE], x[START], x[END], _named(*x[POS:])) for x in rows.tolist()]


def _named(likeliest: int, bits: int) -> list[str]:
    others = (n for n in range(OTHER) if bits >> n & 1 and n != likeliest)
    return [NAMES[n] for n in (likeliest, *others)]
