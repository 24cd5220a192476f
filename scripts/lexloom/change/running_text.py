"""A period from any corpus that the shared stages have read and lemmatised."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from lexloom.change.dates import is_within, parse_range
from lexloom.change.periods import Line
from lexloom.corpus import store
from lexloom.lexicon.parts_of_speech import SYMBOL
from lexloom.vectors.files import token
from lexloom.vocabulary.numbered import NumberedText


def read(
    sentences: Path, counts: Path, listed: Collection[str], date_of: Callable[[str], str | None]
) -> Iterator[Line]:
    """One shard's sentences, without numbers and punctuation."""
    text = NumberedText(counts)
    lemma_of = np.array([token(reading.word.lemma) for reading in text.readings], object)
    size_of = np.array([len(reading.form) for reading in text.readings], np.int32)
    is_word = np.array(
        [r.word.pos != SYMBOL or r.word.lemma in listed for r in text.readings], bool
    )
    originals = (
        row
        for batch in store.batches([sentences], ["text", "document"])
        for row in zip(*(column.to_pylist() for column in batch), strict=True)
    )
    for part in text.parts():
        kept = is_word[part.readings]
        readings, starts = part.readings[kept], part.starts[kept]
        lengths = np.bincount(part.sentence[kept], minlength=len(part.ids)).tolist()
        columns = [
            iter(x.tolist()) for x in (lemma_of[readings], starts, starts + size_of[readings])
        ]
        for length, (original, document) in zip(lengths, originals, strict=False):
            lemmas, own_starts, own_ends = (list(islice(column, length)) for column in columns)
            yield Line(lemmas, original, document, date_of(document), own_starts, own_ends)


def within(lines: Iterator[Line], dates: str, seen: Counter[str | None]) -> Iterator[Line]:
    """The lines of a range of dates. `seen` counts the lines of each date, in it or not."""
    bounds = parse_range(dates)
    for line in lines:
        seen[line.date] += 1
        if line.date and is_within(line.date, bounds):
            yield line
