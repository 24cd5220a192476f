"""Measure how far each word's mean context has moved, from counts."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.change.periods.store import read_counts, read_lemmas
from lexloom.change.ranking.candidates import read_candidates
from lexloom.change.ranking.chance import chance_of
from lexloom.change.ranking.measures import by_chance, write_measures
from lexloom.change.static import context_counts

_MOST_NOISE = 0.3  # beyond it, the two halves of one period hardly agree on a word


def main(
    out: Path,
    periods: list[Path],
    candidates: Path,
    *,
    window: int = 3,
    dimensions: int = 100,
) -> None:
    words = [word for word in read_candidates(candidates) if not word.missing]
    contexts = context_counts.context_words(read_counts(periods[0]) + read_counts(periods[1]))
    lemmas = dict.fromkeys([*contexts, *(word.lemma for word in words)])
    number_of = {lemma: n for n, lemma in enumerate(lemmas)}
    halves = [
        context_counts.count_halves(read_lemmas(folder), number_of, len(contexts), window)
        for folder in periods
    ]
    found = context_counts.shifts(halves, [number_of[x.lemma] for x in words], dimensions)
    distance, noise, _ = found
    chances = chance_of(context_counts.as_weighed(found), "counts")
    rows = map(by_chance, *(x.tolist() for x in (distance, noise, chances, noise > _MOST_NOISE)))
    write_measures({word.word: row for word, row in zip(words, rows, strict=True)}, out)


if __name__ == "__main__":
    stage.run(main)
