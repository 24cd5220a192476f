"""Two-word terms, found by normalised pointwise mutual information (Bouma 2009)."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

import pyarrow.compute as pc

from lexloom.lexicon.parts_of_speech import FUNCTION, SYMBOL
from lexloom.vocabulary import tally
from lexloom.vocabulary.finder import Found, Reading

FILE = "pairs.parquet"
_SENTENCES_AT_ONCE = 20_000
_NOT_IN_TERMS = (FUNCTION, SYMBOL, "verb", "adverb")
# Rows whose second part is one of these count a single word, on that side of a pair or not.
_AS_FIRST, _AS_SECOND = " form", " lemma"


def write_pairs(
    sentences: Iterator[tuple[int, str, Found]], readings: Sequence[Reading], path: Path
) -> None:
    """Count neighbouring content words: the first as written, the second by its lemma."""
    with tally.TallyWriter(path, ["first", "second"]) as writer:
        while chunk := list(islice(sentences, _SENTENCES_AT_ONCE)):
            counts: Counter[tuple[str, ...]] = Counter()
            for _, text, (numbers, starts) in chunk:
                counts.update(_keys(text, [readings[number] for number in numbers], starts))
            writer.add(counts)


def _keys(text: str, tokens: list[Reading], starts: list[int]) -> Iterator[tuple[str, str]]:
    for word, form, _ in tokens:
        yield form.lower(), _AS_FIRST
        yield word.lemma, _AS_SECOND
    for (first, start), (second, next_start) in pairwise(zip(tokens, starts, strict=True)):
        is_content = first.word.pos not in _NOT_IN_TERMS and second.word.pos not in _NOT_IN_TERMS
        if is_content and text[start + len(first.form) : next_start] == " ":
            yield first.form.lower(), second.word.lemma


def find_collocations(paths: Sequence[Path], min_count: int, threshold: float) -> dict[str, float]:
    """Each term with its association: 0 for independent words, 1 for words never seen apart."""
    counts: dict[tuple[str, str], int] = {}
    tokens = 0
    for table in tally.totals(paths):
        tokens += pc.sum(table.filter(pc.field("second") == _AS_FIRST)["count"]).as_py() or 0
        common = table.filter(pc.field("count") >= min_count).to_pylist()
        counts |= {(row["first"], row["second"]): row["count"] for row in common}
    terms = {}
    for (first, second), together in sorted(counts.items()):
        if second not in (_AS_FIRST, _AS_SECOND):
            by_chance = counts[first, _AS_FIRST] * counts[second, _AS_SECOND] / tokens
            association = math.log(together / by_chance) / math.log(tokens / together)
            if association >= threshold:
                terms[f"{first} {second}"] = association
    return terms
