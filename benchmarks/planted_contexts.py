"""Periods with known change for `counts`: a word takes over some of another's occurrences."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from lexloom.change.periods.store import forms_in
from lexloom.change.ranking.candidates import is_content_word
from lexloom.change.static import context_counts
from lexloom.corpus.reader import CorpusReader

Lines = list[list[str]]
TARGETS = 600


def sentences(files: Iterable[Path], most: int) -> Lines:
    found = (x.text for file in sorted(files) if file.is_file() for x in CorpusReader().read(file))
    return list(map(forms_in, islice(found, most)))


def period_pairs(data: Path) -> Iterator[tuple[Lines, Lines]]:
    """Of unequal sizes, and ever more unlike: in nothing, in their topics, and in genre."""
    wiki = sentences(data.glob("wikipedia/*/*"), 170_000)
    reports = sentences(data.glob("domains/government/*"), 40_000)
    early, late = wiki[:50_000], wiki[50_000:]
    yield wiki[::3], wiki[1::3] + wiki[2::3]
    yield early, late
    yield early, late[:80_000] + reports[::2]


def planted(periods: tuple[Lines, Lines], seed: int) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The targets' evidence, and whether each has changed: from 5% to 80% of its uses."""
    lots, counts = random.Random(seed), [Counter(x for line in y for x in line) for y in periods]
    both = counts[0] + counts[1]
    words = [x for x, _ in both.most_common() if min(counts[0][x], counts[1][x]) >= 20]
    pool = list(filter(is_content_word, words))[: 4 * TARGETS]
    pairs = lots.sample(list(zip(pool[::2], pool[1::2], strict=False)), TARGETS)
    moves, changed = [{}, {}], np.arange(TARGETS) < TARGETS // 2
    for donor, target in pairs[: TARGETS // 2]:
        side, share = int(lots.random() < 0.7), np.exp(lots.uniform(np.log(0.05), np.log(0.8)))
        moves[side][donor] = (
            target,
            share / (1 - share) * counts[side][target] / counts[side][donor],
        )
    contexts = context_counts.context_words(both)
    number_of = {word: n for n, word in enumerate(dict.fromkeys([*contexts, *words]))}
    halves = [
        context_counts.count_halves(moved(lines, moving, lots), number_of, len(contexts), 3)
        for lines, moving in zip(periods, moves, strict=True)
    ]
    found = context_counts.shifts(halves, [number_of[word] for word in words], 100)
    rows = [words.index(target) for _, target in pairs]
    return {name: x[rows] for name, x in context_counts.as_weighed(found).items()}, changed


def moved(lines: Lines, moves: dict, lots: random.Random) -> Iterator[list[str]]:
    for line in lines:
        yield [moves[x][0] if x in moves and lots.random() < moves[x][1] else x for x in line]
