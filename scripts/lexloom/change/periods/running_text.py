"""A period from any corpus that the shared stages have read and lemmatised."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from lexloom.change.periods.store import Line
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
    originals = zip(*(store.values([sentences], x) for x in ("text", "document")), strict=True)
    for part in text.parts():
        kept = is_word[part.readings]
        readings, starts = part.readings[kept], part.starts[kept]
        lengths = np.bincount(part.sentence[kept], minlength=len(part.ids)).tolist()
        columns = [
            iter(x.tolist()) for x in (lemma_of[readings], starts, starts + size_of[readings])
        ]
        for length, (original, document) in zip(lengths, originals, strict=False):
            lemmas, *spans = (list(islice(column, length)) for column in columns)
            yield Line(lemmas, original, document, date_of(document), *spans)
