"""A seeded sample of sentences for each word.

Each of a word's sentences draws a lot from its text and the word, and those with the lowest lots
are taken. So a sentence leaves a word's sample only for a new one that beats it.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexloom.contexts.index import rarest_first
from lexloom.files.hashes import scramble
from lexloom.files.parquet import read_range
from lexloom.vocabulary.table import Entry

_BAND_ROWS = 2_000_000


def sample(
    index: Sequence[Path],
    vocabulary: Sequence[Entry],
    *,
    minimum: int,
    maximum: int,
    lengths: Sequence[int],
    seed: int,
) -> pa.Table:
    """The occurrence table, by word and then in random order: any prefix is a random sample."""
    entries = rarest_first(vocabulary)
    picked: dict[str, pa.Table] = {}
    for first, last in _bands(entries):
        band = read_range(index, "rank", first, last).sort_by("rank").combine_chunks()
        ids, length = band["sentence_id"].to_numpy(), band["length"].to_numpy()
        awkward = (length < lengths[0]) | (length > lengths[1])
        places = band.select(["sentence_id", "start", "end"])
        bounds = np.searchsorted(band["rank"].to_numpy(), np.arange(first, last + 1))
        for entry, low, high in zip(entries[first:last], bounds, bounds[1:], strict=False):
            if entry.sentences < (1 if entry.exempt else minimum):
                continue
            lot = scramble(ids[low:high], f"{seed} {entry.word}")
            best = np.lexsort((lot, awkward[low:high]))[:maximum]
            picked[entry.word] = places.take(low + best[np.argsort(lot[best])])
    return _occurrences([entry for entry in vocabulary if entry.word in picked], picked)


def _bands(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Ranges of ranks whose occurrences fit in memory."""
    first = rows = 0
    for rank, entry in enumerate(entries):
        if rows and rows + entry.sentences > _BAND_ROWS:
            yield first, rank
            first, rows = rank, 0
        rows += entry.sentences
    yield first, len(entries)


def _occurrences(entries: Sequence[Entry], picked: dict[str, pa.Table]) -> pa.Table:
    places = pa.concat_tables(picked[entry.word] for entry in entries)
    owner = np.repeat(np.arange(len(entries)), [len(picked[entry.word]) for entry in entries])
    return pa.table(
        {
            "id": np.arange(len(places)),
            "word": pa.array([entry.word for entry in entries]).take(owner),
            "pos": pa.array([entry.pos for entry in entries]).take(owner),
            **{name: places[name] for name in places.column_names},
        }
    )
