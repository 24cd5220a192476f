"""The words to rank: the targets, and the words that are frequent in both periods."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.lexicon import function_words
from lexloom.lexicon.parts_of_speech import UNKNOWN
from lexloom.vectors.files import token

FILE = "candidates.parquet"
_MARK = re.compile(r"_(?:nn|vb)$|#\d+$")


class Candidate(NamedTuple):
    word: str  # as the user spells it
    lemma: str  # as the periods do
    first: int  # its frequency in each period
    second: int
    target: bool

    @property
    def missing(self) -> bool:
        return not (self.first and self.second)

    @property
    def evidence(self) -> float:
        """The noise in a difference of two samples goes by the harmonic mean of their sizes."""
        return 2 * self.first * self.second / (self.first + self.second)


def bare(lemma: str) -> str:
    """Without the marks that benchmarks add: `plane_nn`, `dico#2`."""
    return _MARK.sub("", lemma)


def marked_pos(lemma: str) -> str:
    return {"_nn": "noun", "_vb": "verb"}.get(lemma[-3:], UNKNOWN)


def is_content_word(lemma: str) -> bool:
    return len(lemma) > 2 and lemma.isalpha() and lemma not in function_words.ENGLISH


def choose(
    counts: Sequence[Counter[str]], targets: Sequence[str], min_count: int | None, language: str
) -> list[Candidate]:
    """In alphabetical order. With no `min_count`, only the targets."""
    first, second = counts
    listed = {token(word): word for word in targets}
    skipped = function_words.of(language)
    frequent = [
        lemma
        for lemma, count in first.items()
        if min_count and min(count, second[lemma]) >= min_count
        if len(lemma) > 1 and any(map(str.isalpha, lemma)) and lemma not in skipped
    ]
    return sorted(
        Candidate(listed.get(lemma, lemma), lemma, first[lemma], second[lemma], lemma in listed)
        for lemma in {*frequent, *listed}
    )


def write_candidates(candidates: Sequence[Candidate], folder: Path) -> None:
    pq.write_table(pa.Table.from_pylist([row._asdict() for row in candidates]), folder / FILE)


def read_candidates(folder: Path) -> list[Candidate]:
    return [Candidate(**row) for row in pq.read_table(folder / FILE).to_pylist()]


def ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The words that the user sees. Beside targets, the others only show what is usual."""
    return [word for word in candidates if word.target] or list(candidates)
