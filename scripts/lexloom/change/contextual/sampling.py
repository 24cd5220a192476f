"""Drawing a sample of each word's occurrences: from two periods, or evenly from decades or years.

An occurrence's lot comes from its sentence's words. So more text leaves most of a sample as it
was, and those uses need no encoding again.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from pathlib import Path

from lexloom.change.periods.dates import halves, slice_of
from lexloom.change.periods.store import read_dates, read_lemmas
from lexloom.files.hashes import text_id

_FEWEST_A_SLICE, _MOST_A_WORD = 20, 1000
Places = list[tuple[int, int]]  # each occurrence's line in its period, and its place in that line


def usual_size(maximum: int, by: str | None) -> int:
    """A guess at a word's sample, before the dates are known."""
    return max(2 * maximum, {"decade": 15 * _FEWEST_A_SLICE, "year": _MOST_A_WORD}.get(by or "", 0))


def draw(
    periods: Sequence[Path], wanted: Set[str], maximum: int, seed: int, by: str | None = None
) -> list[Places]:
    """Up to `maximum` of each lemma from each period. A word's draw does not depend on the others.

    `by` shares them out among decades or years, and takes more where those would get too few.
    """
    slices = [[slice_of(date, by) for date in read_dates(x)] for x in periods] if by else []
    if by:
        count = sum(map(len, halves(slices[0] + slices[1], by)))
        maximum = max(2 * maximum // count, min(_FEWEST_A_SLICE, _MOST_A_WORD // count), 1)
    kept: dict[tuple[str, str], list[tuple[int, int, int, int]]] = defaultdict(list)
    repeats = Counter[tuple[int, int]]()
    for period, folder in enumerate(periods):
        for line, lemmas in enumerate(read_lemmas(folder)):
            when = slices[period][line] if by else str(period)
            if not when or wanted.isdisjoint(lemmas):
                continue
            sentence = text_id(f"{seed} {' '.join(lemmas)}")
            repeats[period, sentence] += 1  # sentences that differ in numbers have the same lemmas
            for place, lemma in enumerate(lemmas):
                if lemma in wanted:
                    heap = kept[lemma, when]
                    lot = hash((sentence, repeats[period, sentence], place))
                    add = heapq.heappush if len(heap) < maximum else heapq.heappushpop
                    add(heap, (lot, period, line, place))
    drawn = sorted(x[1:] for heap in kept.values() for x in heap)
    return [[(line, place) for period, line, place in drawn if period == n] for n in (0, 1)]
