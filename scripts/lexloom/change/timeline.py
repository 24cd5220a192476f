"""Cutting a dated corpus into decades or years, and sampling each word's uses evenly over them."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from lexloom.change import periods
from lexloom.change.dates import slice_of
from lexloom.files.errors import LexloomError

_FEWEST_A_SLICE, _MOST_A_WORD = 20, 1000


def usual_size(maximum: int, by: str | None) -> int:
    """A guess at a word's sample, before the dates are known."""
    return max(2 * maximum, {"decade": 15 * _FEWEST_A_SLICE, "year": _MOST_A_WORD}.get(by or "", 0))


def halves(dates: Iterable[str | None], by: str) -> tuple[list[str], list[str]]:
    """The earlier slices and the later, cut so that both have about as many of the dates."""
    counts = Counter(filter(None, (slice_of(date, by) for date in dates)))
    if len(slices := sorted(counts)) < 2:
        found = f"all are of {slices[0]}" if slices else "no sentence has a date"
        raise LexloomError(f"change.by needs text of two {by}s or more, and {found}.")
    before = list(accumulate(counts[x] for x in slices))
    cut = 1 + min(range(len(slices) - 1), key=lambda n: abs(2 * before[n] - counts.total()))
    return slices[:cut], slices[cut:]


def draw(
    folders: Sequence[Path], lemmas: Collection[str], maximum: int, by: str, seed: int
) -> list[list[tuple[int, int]]]:
    """For each period, the line and place of each drawn occurrence.

    A word gets twice `maximum` in all, or more where its slices would get too few to show a sense.
    """
    slices = [[slice_of(date, by) for date in periods.read_dates(x)] for x in folders]
    count = sum(map(len, halves((x for own in slices for x in own), by)))
    size = max(2 * maximum // count, min(_FEWEST_A_SLICE, _MOST_A_WORD // count), 1)
    lots = {lemma: random.Random(f"{seed} {lemma}") for lemma in lemmas}
    kept: dict[tuple[str, str], list[tuple[float, int, int, int]]] = defaultdict(list)
    for period, folder in enumerate(folders):
        for line, place, lemma in _occurrences(folder, lots.keys()):
            if own := slices[period][line]:
                add = heapq.heappush if len(kept[lemma, own]) < size else heapq.heappushpop
                add(kept[lemma, own], (lots[lemma].random(), period, line, place))
    drawn = sorted(x[1:] for heap in kept.values() for x in heap)
    return [[(line, place) for own, line, place in drawn if own == n] for n in range(len(folders))]


def _occurrences(folder: Path, wanted: Collection[str]) -> Iterator[tuple[int, int, str]]:
    for line, lemmas in enumerate(periods.read_lemmas(folder)):
        yield from ((line, place, x) for place, x in enumerate(lemmas) if x in wanted)
