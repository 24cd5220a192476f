"""Saying what happened to a word: its senses by name, their shares, and the reason to decide."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexloom.change.contextual.sense_shift import Shift, split
from lexloom.change.contextual.uses import Use
from lexloom.change.periods.store import forms_in
from lexloom.change.ranking.candidates import is_content_word
from lexloom.change.ranking.neighbours import typical_words
from lexloom.change.tables import GAINED, LOST

Row = dict[str, Any]
_IN_LABEL, _EXCESS = 3, 3
_EVERYDAY, _FEWEST_EVERYDAY = 0.0003, 30
_NOTICEABLE = 0.2  # a shift of share that deserves a word
_ATTESTED = 2  # uses in a period; one may be a mistake


def everyday_words(first: Counter[str], second: Counter[str]) -> set[str]:
    """Function words, in any language: a field's words are frequent in one period only."""
    least = [max(_EVERYDAY * counts.total(), _FEWEST_EVERYDAY) for counts in (first, second)]
    return {x for x in first if first[x] >= least[0] and second[x] >= least[1]}


def tell(
    uses: Sequence[Use], shift: Shift, periods: Sequence[str], counts: Counter[str], skip: set[str]
) -> tuple[list[Row], list[Row]]:
    """The senses and their shares. The words around a sense name it, except those to `skip`."""
    word, table, taken = uses[0].word, shift.table, set[str]()
    shares, senses = [], []
    for sense, row in enumerate(table):
        members = np.flatnonzero(shift.senses == sense).tolist()
        sample = [uses[n] for n in members]
        forms = {use.text[use.start : use.end].lower() for use in sample}
        typical = typical_words(sample, counts, _EXCESS, skip | forms)
        if taken.issuperset(typical):  # few uses seldom share a word
            around = {x for use in sample for x in forms_in(use.text) if is_content_word(x)}
            typical = sorted(around - skip - forms, key=lambda x: (counts[x], x))
        named = [x for x in typical if x not in taken][:_IN_LABEL]
        taken.update(named)
        seen = np.flatnonzero(row >= min(_ATTESTED, row.max())).tolist()
        change = GAINED if sense in shift.gained else LOST if sense in shift.lost else None
        example = max(members, key=lambda n: shift.typicality[n] + 0.1 * _has(uses[n], named))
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
    return senses, shares


def _has(use: Use, words: Sequence[str]) -> bool:
    return any(word in use.text.lower() for word in words)


def reason(shift: Shift, senses: list[Row]) -> str:
    sides, is_timeline = split(shift.table, shift.cut), len(shift.table.T) > 2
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
