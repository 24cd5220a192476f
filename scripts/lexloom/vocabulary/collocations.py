"""Two-word terms, found by normalised pointwise mutual information (Bouma 2009)."""

import math
from collections import Counter, defaultdict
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
    with tally.TallyWriter(path, ["first", "second", "form"]) as writer:
        while chunk := list(islice(sentences, _SENTENCES_AT_ONCE)):
            counts: Counter[tuple[str, ...]] = Counter()
            for _, text, (numbers, starts) in chunk:
                counts.update(_keys(text, [readings[number] for number in numbers], starts))
            writer.add(counts)


def _keys(text: str, tokens: list[Reading], starts: list[int]) -> Iterator[tuple[str, ...]]:
    for word, form, _ in tokens:
        yield form.lower(), _AS_FIRST, ""
        yield word.lemma, _AS_SECOND, ""
    for (first, start), (second, next_start) in pairwise(zip(tokens, starts, strict=True)):
        is_content = first.word.pos not in _NOT_IN_TERMS and second.word.pos not in _NOT_IN_TERMS
        if is_content and text[start + len(first.form) : next_start] == " ":
            yield first.form.lower(), second.word.lemma, second.form.lower()


def find_collocations(paths: Sequence[Path], min_count: int, threshold: float) -> dict[str, float]:
    """Each term with its association: 0 for independent words, 1 for words never seen apart."""
    forms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    tokens = 0
    for table in tally.totals(paths):
        tokens += pc.sum(table.filter(pc.field("second") == _AS_FIRST)["count"]).as_py() or 0
        sums = table.group_by(["first", "second"]).aggregate([("count", "sum")])
        common = sums.filter(pc.field("count_sum") >= min_count)
        for row in table.join(common, ["first", "second"], join_type="left semi").to_pylist():
            forms[row["first"], row["second"]][row["form"]] = row["count"]
    terms = {}
    for (first, second), seen in sorted(forms.items()):
        if second not in (_AS_FIRST, _AS_SECOND):
            by_chance = forms[first, _AS_FIRST][""] * forms[second, _AS_SECOND][""] / tokens
            association = math.log(seen.total() / by_chance) / math.log(tokens / seen.total())
            if association >= threshold:
                terms[f"{first} {_usual_form(second, seen)}"] = association
    return terms


def _usual_form(lemma: str, seen: Counter[str]) -> str:
    """The lemma, unless the term hardly occurs with it: "human rights", "machine learning"."""
    if seen[lemma.lower()] * 5 >= seen.total():
        return lemma
    return max(sorted(seen), key=seen.__getitem__)
