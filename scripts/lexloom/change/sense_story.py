"""Saying what happened to a word: its senses by name, their shares, and the reason to decide."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lexloom.change import neighbours
from lexloom.change.sense_shift import Shift, split
from lexloom.change.sense_tables import GAINED, LOST
from lexloom.change.uses import Use

Row = dict[str, Any]
_IN_LABEL, _EXCESS = 3, 3
_EVERYDAY, _FEWEST_EVERYDAY = 0.0003, 30
_NOTICEABLE = 0.2  # a shift of share that deserves a word
_ATTESTED = 2  # uses in a period; one may be a mistake


class Story(NamedTuple):
    shares: list[Row]
    senses: list[Row]
    reason: str


class Labeller:
    """Names a sense by the words around its uses."""

    def __init__(self, periods: Sequence[Counter[str]]) -> None:
        """From each period's counts of forms."""
        self._counts = sum(periods, Counter[str]())
        least = [max(_EVERYDAY * own.total(), _FEWEST_EVERYDAY) for own in periods]
        # Function words, in any language: a field's own words are frequent on one side only.
        self._everyday = set.intersection(
            *({x for x in own if own[x] >= n} for own, n in zip(periods, least, strict=True))
        )

    def candidates(self, uses: Sequence[Use]) -> list[str]:
        forms = {use.text[use.start : use.end].lower() for use in uses}
        return neighbours.typical_words(uses, self._counts, _EXCESS, self._everyday | forms)


def tell(uses: Sequence[Use], shift: Shift, periods: Sequence[str], labeller: Labeller) -> Story:
    word, table, taken = uses[0].word, shift.table, set[str]()
    shares, senses = [], []
    for sense, row in enumerate(table):
        own = np.flatnonzero(shift.senses == sense).tolist()
        typical = labeller.candidates([uses[n] for n in own])
        named = [x for x in typical if x not in taken][:_IN_LABEL]
        taken.update(named)
        seen = np.flatnonzero(row >= min(_ATTESTED, row.max())).tolist()
        change = GAINED if sense in shift.gained else LOST if sense in shift.lost else None
        example = max(own, key=lambda n: shift.typicality[n] + 0.1 * _has(uses[n], named))
        senses.append(
            {
                "word": word,
                "sense": sense + 1,
                "label": ", ".join(named) or f"sense {sense + 1}",
                "change": change,
                "first": periods[seen[0]],
                "last": periods[seen[-1]],
                "example": uses[example]._asdict(),
            }
        )
        shares += [
            {"word": word, "sense": sense + 1, "period": n + 1, "period_label": periods[n]}
            | {"share": int(row[n]) / total, "uses": int(row[n])}
            for n, total in enumerate(table.sum(0).tolist())
            if total
        ]
    return Story(shares, senses, _reason(shift, senses, len(periods) > 2))


def _has(use: Use, words: Sequence[str]) -> bool:
    return any(word in use.text.lower() for word in words)


def _reason(shift: Shift, senses: list[Row], is_timeline: bool) -> str:
    sides = split(shift.table, shift.cut)
    before, after = (sides / sides.sum(0)).T

    def moved(n: int) -> str:
        return f"'{senses[n]['label']}' ({before[n]:.0%} to {after[n]:.0%})"

    def when(n: int, end: str) -> str:
        return f", {end} seen in {senses[n][end]}" * is_timeline

    events = [f"gained {moved(n)}{when(n, 'first')}" for n in shift.gained[:1]]
    events += [f"lost {moved(n)}{when(n, 'last')}" for n in shift.lost[:1]]
    most = int(np.abs(after - before).argmax())
    if events:
        more = len(shift.gained + shift.lost) - len(events)
        return "; ".join(events) + f"; and {more} more" * bool(more)
    if len(senses) == 1:
        return "one sense throughout"
    if abs(after[most] - before[most]) < _NOTICEABLE:
        return "the same senses, in about the same shares"
    if sides[most].min() <= 1:
        return f"{moved(most)} is too like its other senses, or too rare, to count as new or lost"
    return f"the shares moved, as of {moved(most)}, but no sense is new or lost"
