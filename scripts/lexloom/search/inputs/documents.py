"""From a corpus's files to the documents that an engine would index."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from lexloom.corpus.reader import Sentence
from lexloom.search.analysis import analyser
from lexloom.search.index import Index
from lexloom.vocabulary.definitions import find_definitions

ABBREVIATIONS = "abbreviations.json"
FEWEST = 100  # documents; with fewer, how many of them have a word says little
Defined = dict[str, Counter[str]]  # for each short form, how often each long form defines it


def index_passages(passages: Iterable[Sentence], language: str = "en") -> tuple[Index, Defined]:
    """A record, a file or a marked article is a document. If those are few, a paragraph is."""
    defined: Defined = defaultdict(Counter)
    as_typed = analyser(language).as_typed

    def texts() -> Iterator[tuple[str, str]]:
        for passage in passages:
            for short, long in find_definitions(passage.text):
                defined[as_typed(short)][as_typed(long)] += 1
            yield passage.document, passage.text

    index = Index.of(texts(), language)
    ids = index.ids
    lasts = np.flatnonzero([x != y for x, y in zip(ids, [*ids[1:], None], strict=False)])
    if len(lasts) >= FEWEST:
        index.ids, index.ends = [ids[n] for n in lasts], index.ends[lasts]
    return index, defined
