"""The words and terms that set a corpus apart, by Kilgarriff's (2009) "simple maths"."""

import math
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from lexloom.files.errors import LexloomError
from lexloom.files.rows import as_count
from lexloom.files.tables import read_named
from lexloom.vocabulary.table import Entry

Reference = Callable[[str], float]  # a word's share of running text
_SMOOTHING = 10e-6  # of running text; the higher, the commoner the keywords
_COLUMNS = {"word": ["lemma", "term", "item", "form"], "frequency": ["freq", "count"]}


def keyness(entry: Entry, tokens: int, reference: Reference) -> float:
    usual = sum(map(reference, {entry.word.lower(), *entry.forms}))
    return (entry.frequency / tokens + _SMOOTHING) / (usual + _SMOOTHING)


def general(language: str) -> Reference:
    import wordfreq

    try:
        wordfreq.word_frequency("a", language)
    except (LookupError, ImportError):  # it has no list, or needs a segmenter
        raise LexloomError(
            f"There are no general frequencies for '{language}'. Name a list in senses.reference."
        ) from None

    def share(word: str) -> float:
        # It knows only words. A term is rarer than each of them, and commoner than by chance.
        shares = [wordfreq.word_frequency(part, language) for part in word.split()]
        return math.sqrt(min(shares) * math.prod(shares))

    return share


def from_file(path: Path) -> Reference:
    counts = Counter[str]()
    for line, row in read_named(path, _COLUMNS):
        if (count := as_count(row["frequency"])) is None:
            raise LexloomError(f"{path}, line {line}: '{row['frequency']}' is no whole number.")
        counts[row["word"].lower()] += count
    total = counts.total() or 1
    return lambda word: counts[word] / total
