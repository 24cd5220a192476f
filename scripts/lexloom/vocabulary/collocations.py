"""Two-word terms, found by normalised pointwise mutual information (Bouma 2009)."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

import pyarrow.compute as pc

from lexloom.lexicon.parts_of_speech import FUNCTION, SYMBOL
from lexloom.vocabulary import tally
from lexloom.vocabulary.finder import Found

FILE = "pairs.parquet"
_SENTENCES_AT_ONCE = 20_000
_NOT_IN_TERMS = (FUNCTION, SYMBOL, "verb", "adverb")
# Rows whose second part is one of these count a single word, on that side of a pair or not.
_AS_FIRST, _AS_SECOND = " form", " lemma"


def write_pairs(sentences: Iterator[tuple[str, Found]], path: Path) -> None:
    """Count neighbouring content words: the first as written, the second by its lemma."""
    with tally.TallyWriter(path, ["first", "second"]) as writer:
        while chunk := list(islice(sentences, _SENTENCES_AT_ONCE)):
            writer.add(_count(chunk))


def _count(sentences: Iterable[tuple[str, Found]]) -> Counter[tuple[str, ...]]:
    counts: Counter[tuple[str, ...]] = Counter()
    for text, found in sentences:
        counts.update((form.lower(), _AS_FIRST) for form in found.forms)
        counts.update((word.lemma, _AS_SECOND) for word in found.words)
        tokens = zip(found.words, found.forms, found.starts, strict=True)
        for (word, form, start), (next_word, _, next_start) in pairwise(tokens):
            if (
                word.pos not in _NOT_IN_TERMS
                and next_word.pos not in _NOT_IN_TERMS
                and text[start + len(form) : next_start] == " "
            ):
                counts[form.lower(), next_word.lemma] += 1
    return counts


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
