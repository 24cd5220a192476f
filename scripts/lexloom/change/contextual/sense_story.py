"""A word's senses as a reader sees them: by name, with their shares and examples."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexloom.change.contextual.glosses import Links
from lexloom.change.contextual.sense_names import Namer, commonest_name, sense_name
from lexloom.change.contextual.sense_shift import NAME, Shift, one_sided, sides
from lexloom.change.contextual.uses import Use
from lexloom.change.tables import GAINED, LOST
from lexloom.sense_space.clustering import Labels, centres
from lexloom.vectors.table import Matrix

Row = dict[str, Any]
_PROBABLE = 0.5  # a definition with a lower chance misleads, where a phrase can tell the sense
_ATTESTED = 2  # uses in a period; one may be a mistake
_DATED, _ATYPICAL = 2, 0.25  # examples of a sense's start or end; the share that cannot be those


class Storyteller:
    def __init__(
        self, periods: Sequence[str], forms: Sequence[Counter[str]], has_dictionary: bool
    ) -> None:
        """`forms` are the counts of the two halves."""
        self._periods, self._namer, self._has_dictionary = periods, Namer(forms), has_dictionary

    def shares(self, word: str, senses: Labels, periods: Labels) -> list[Row]:
        table = self._table(senses, periods)
        return [
            {"word": word, "sense": sense, "period": n + 1, "period_label": self._periods[n]}
            | {"share": int(row[n]) / total, "uses": int(row[n])}
            for sense, row in enumerate(table, 1)
            for n, total in enumerate(table.sum(0).tolist())
            if total
        ]

    def _table(self, senses: Labels, periods: Labels) -> Labels:
        table = np.zeros((senses.max() + 1, len(self._periods)), np.int64)
        np.add.at(table, (senses, periods), 1)
        return table

    def senses(
        self,
        uses: Sequence[Use],
        vectors: Matrix,
        periods: Labels,
        shift: Shift,
        links: Links | None,
    ) -> list[Row]:
        typicality = (vectors * centres(vectors, shift.senses)[shift.senses]).sum(1)
        is_one_sided = one_sided(sides(shift.senses, shift.later))
        rows, taken = list[Row](), set[str]()
        for sense, counts in enumerate(self._table(shift.senses, periods)):
            members, kind = np.flatnonzero(shift.senses == sense).tolist(), shift.kinds[sense]
            sample = [uses[n] for n in members]
            taken.update(around := self._namer.around(sample, taken))
            change = GAINED if is_one_sided[sense, 1] else LOST if is_one_sided[sense, 0] else None
            in_its_time = [n for n in members if not change or shift.later[n] == (change == GAINED)]
            listed, is_lacking = None, self._has_dictionary and kind != NAME
            if kind == NAME:
                label = commonest_name(sample)
            else:
                phrases = self._namer.phrases([uses[n] for n in in_its_time])
                if links:
                    listed, is_lacking = links.sense_of(members, _PROBABLE if phrases else 0)
                label = sense_name(listed, phrases, around)
            seen = np.flatnonzero(counts >= min(_ATTESTED, counts.max())).tolist()
            example = max(members, key=lambda n: typicality[n] + 0.1 * _has(uses[n], around))
            least = np.quantile(typicality[members], _ATYPICAL)
            sure = [uses[n] for n in in_its_time if typicality[n] >= least]
            rows.append(
                {
                    "word": uses[0].word,
                    "sense": sense + 1,
                    "label": label or f"sense {sense + 1}",
                    "kind": kind,
                    "source": listed and listed.id,
                    "unlisted": is_lacking,
                    "change": change,
                    "first": self._periods[seen[0]],
                    "last": self._periods[seen[-1]],
                    "example": uses[example]._asdict(),
                    "dated": _at_its_end(sure, change),
                }
            )
        return rows


def _has(use: Use, words: Sequence[str]) -> bool:
    return any(word in use.text.lower() for word in words)


def _at_its_end(uses: Sequence[Use], change: str | None) -> list[Row]:
    """The first uses of a gained sense, or the last of a lost one."""
    dated = sorted((x for x in uses if x.date and change), key=lambda x: (x.date, x.text))
    return [use._asdict() for use in (dated if change == GAINED else dated[::-1])[:_DATED]]
