"""Test collections that are made of a corpus itself: a sentence should find where it stood."""

import random
import string
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lexloom.corpus import sources, splitting
from lexloom.corpus.reader import CorpusReader
from lexloom.lexicon.function_words import ENGLISH
from lexloom.search.analysis import analyser
from lexloom.search.index import Index
from lexloom.search.weighing.training import Judged

PARAGRAPHS, QUERIES = 10_000, 2400
RUN = 3  # paragraphs that follow each other, and count as one topic
MOST_RUNS = 12  # from one document
SLIPS = 0.15  # the share of short queries that are mistyped


def runs_of(corpus: Path) -> Iterator[list[str]]:
    for file in sources.find_files([str(corpus)]):
        for _, passages in groupby(CorpusReader(whole=True).read(file), lambda x: x.document):
            paragraphs = [x.text for x in passages if 30 < x.text.count(" ") < 300]
            for first in range(0, min(len(paragraphs) - RUN + 1, RUN * MOST_RUNS), RUN):
                yield paragraphs[first : first + RUN]


def keywords(sentence: str, lots: random.Random) -> str:
    """A few content words that stand together, as people type them."""
    groups = groupby(analyser("en").words_of(sentence), lambda word: word in ENGLISH)
    words = max((list(x) for is_empty, x in groups if not is_empty), key=len, default=[])[-4:]
    query = " ".join(words[lots.randrange(len(words) or 1) :])
    if len(query) > 4 and lots.random() < SLIPS:
        at = lots.randrange(1, len(query) - 1)
        slips = "", lots.choice(string.ascii_lowercase), query[at] * 2, f"{query[at]} "
        query = query[:at] + lots.choice(slips) + query[at + 1 :]
    return query


def collection(corpus: Path, seed: int = 0) -> tuple[Index, Judged]:
    """Each query is from a sentence that is taken out of the middle paragraph of its run."""
    lots, runs = random.Random(seed), list(runs_of(corpus))
    runs = lots.sample(runs, min(len(runs), PARAGRAPHS // RUN))
    judged = []
    for number, run in enumerate(runs[:QUERIES]):
        sentences = splitting.split(" ".join(run[1].split()), "en")
        taken = sentences.pop(lots.randrange(len(sentences)))
        if sentences:
            run[1], grades = " ".join(sentences), {RUN * number + n: 1 for n in range(RUN)}
            judged += [(taken, grades), (keywords(taken, lots), grades)]
    return Index.of(("", paragraph) for run in runs for paragraph in run), judged
