"""Counting the words of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexloom.lexicon.parts_of_speech import Word
from lexloom.vocabulary import tally
from lexloom.vocabulary.numbered import NumberedText

FILE = "counts.parquet"
# Beside the real forms of a word, its rows hold two counts of sentences under these names.
_SENTENCES = " sentences"
_ONLY_OPENER = " only as a doubtful opener"


@dataclass
class Usage:
    """How one lemma is used in one part of speech."""

    forms: Counter[str] = field(default_factory=Counter)
    sentences: int = 0
    only_opener: int = 0


def write_counts(text: NumberedText, path: Path) -> int:
    """Count forms and sentences for each word. Returns the number of tokens."""
    numbers: dict[Word, int] = {}
    word_of = np.array([numbers.setdefault(r.word, len(numbers)) for r in text.readings], np.int64)
    doubtful = np.array([reading.doubtful for reading in text.readings], bool)
    uses = np.zeros(len(word_of), np.int64)
    sentences, only_opener = np.zeros((2, len(numbers)), np.int64)
    for part in text.parts():
        uses += np.bincount(part.readings, minlength=len(uses))
        cells = part.sentence * len(numbers) + word_of[part.readings]
        present, repeats = np.unique(cells, return_counts=True)
        sentences += np.bincount(present % len(numbers), minlength=len(numbers))
        openers = cells[doubtful[part.readings]]
        alone = openers[repeats[np.searchsorted(present, openers)] == 1]
        only_opener += np.bincount(alone % len(numbers), minlength=len(numbers))
    counts: Counter[tuple[str, ...]] = Counter()
    for (word, form, _), n in zip(text.readings, uses.tolist(), strict=True):
        counts[(*word, form.lower())] += n
    for name, column in ((_SENTENCES, sentences), (_ONLY_OPENER, only_opener)):
        counts.update({(*word, name): n for word, n in zip(numbers, column.tolist(), strict=True)})
    with tally.TallyWriter(path, ["lemma", "pos", "form"]) as writer:
        writer.add(+counts)
    return int(uses.sum())


def read_counts(
    paths: Sequence[Path], at_least: int, always: Sequence[str]
) -> Iterator[tuple[str, dict[str, Usage]]]:
    """Each lemma's usage by part of speech, but for those surely rarer than `at_least`."""
    for table in tally.totals(paths):
        sums = table.group_by("lemma").aggregate([("count", "sum")])
        common = sums.filter(pc.field("count_sum") >= at_least)["lemma"].to_pylist()
        wanted = table.filter(pc.is_in(table["lemma"], pa.array([*common, *always], pa.string())))
        lemmas: dict[str, dict[str, Usage]] = defaultdict(lambda: defaultdict(Usage))
        for lemma, pos, form, n in zip(*(column.to_pylist() for column in wanted), strict=True):
            usage = lemmas[lemma][pos]
            if form == _SENTENCES:
                usage.sentences = n
            elif form == _ONLY_OPENER:
                usage.only_opener = n
            else:
                usage.forms[form] = n
        yield from lemmas.items()
