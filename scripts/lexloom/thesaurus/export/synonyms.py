"""Words that are among each other's nearest, and how many of such pairs are gold."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.published import Published

Pair = tuple[str, str]  # in alphabetical order


class Link(NamedTuple):
    word: str
    rank: int
    neighbour: str
    score: float
    row: int  # in the method's tables


def links(run: Published, method: str, top: int, *, hide_variants: bool = False) -> Iterator[Link]:
    """Each word's first neighbours."""
    variants = run.column("variants") if hide_variants else {}
    with run.open(f"{method}/neighbours.parquet") as file:
        batches = file.iter_batches(columns=["word", "neighbour", "score"])
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        last, rank = None, 0
        for row, (word, other, score) in enumerate(rows):
            if word != last:
                last, rank, hidden = word, 0, dict(variants.get(word, ()))
            if rank < top and other not in hidden:
                rank += 1
                yield Link(word, rank, other, score, row)


def mutual_pairs(run: Published, found: Iterable[Link]) -> dict[Pair, float]:
    """Words in each other's lists that are not known antonyms, with the lower of their scores."""
    scores = {(link.word, link.neighbour): link.score for link in found}
    antonyms = run.column("antonyms")
    return {
        (word, other): min(score, scores[other, word])
        for (word, other), score in scores.items()
        if word < other and (other, word) in scores and other not in antonyms[word]
    }


class Yield(NamedTuple):
    threshold: float
    pairs: int
    precision: float | None  # per cent of the synonyms given to query words that are gold
    coverage: float  # per cent of the query words that are given any
    precision_all: float | None  # counting as wrong all that is given to words without gold


def yields(
    run: Published, pairs: dict[Pair, float], thresholds: Iterable[float], *, tuned: bool
) -> Iterator[Yield]:
    """What each threshold gives, on the tuned or the untuned words."""
    gold = {w: found for w, found in run.column("synonyms").items() if is_for_tuning(w) == tuned}
    queries = sum(map(bool, gold.values()))
    for threshold in thresholds:
        kept = [pair for pair, score in pairs.items() if score >= threshold]
        given = [(a, b) for pair in kept for a, b in (pair, pair[::-1]) if a in gold]
        to_queries = [word for word, _ in given if gold[word]]
        right = 100 * sum(other in gold[word] for word, other in given)
        yield Yield(
            threshold,
            len(kept),
            right / len(to_queries) if to_queries else None,
            100 * len(set(to_queries)) / max(queries, 1),
            right / len(given) if given else None,
        )
