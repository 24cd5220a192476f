"""A word's senses as a reader sees them: by name, with their shares and examples."""

import re
from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import Any

import numpy as np

from lexloom.change.contextual.glosses import Links
from lexloom.change.contextual.sense_shift import NAME, TOPIC, Shift, one_sided, sides
from lexloom.change.contextual.uses import Use
from lexloom.change.periods.store import forms_in
from lexloom.change.ranking.candidates import is_content_word
from lexloom.change.ranking.neighbours import typical_words
from lexloom.change.tables import GAINED, LOST
from lexloom.sense_space.clustering import Labels, centres
from lexloom.vectors.table import Matrix

Row = dict[str, Any]
_IN_LABEL, _EXCESS, _LONGEST_LABEL = 3, 3, 90
_EVERYDAY, _FEWEST_EVERYDAY = 0.0003, 30
_ATTESTED = 2  # uses in a period; one may be a mistake
_DATED, _ATYPICAL = 2, 0.25  # examples of a sense's start or end; the share that cannot be those
_NAME = r"(?:\b[A-ZÀ-Þ][\w.-]* ){0,2}"


class Storyteller:
    def __init__(
        self, periods: Sequence[str], forms: Sequence[Counter[str]], has_dictionary: bool
    ) -> None:
        """`forms` are the counts of the two halves."""
        self._periods, self._counts = periods, forms[0] + forms[1]
        self._has_dictionary = has_dictionary
        # Function words, in any language: a field's words are frequent in one period only.
        least = [max(_EVERYDAY * counts.total(), _FEWEST_EVERYDAY) for counts in forms]
        self._everyday = {
            x for x in forms[0] if forms[0][x] >= least[0] and forms[1][x] >= least[1]
        }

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
        """Each has its definition as a label, or else the words that are typical around it."""
        typicality = (vectors * centres(vectors, shift.senses)[shift.senses]).sum(1)
        is_one_sided = one_sided(sides(shift.senses, shift.later))
        rows, taken = list[Row](), set[str]()
        for sense, counts in enumerate(self._table(shift.senses, periods)):
            members, kind = np.flatnonzero(shift.senses == sense).tolist(), shift.kinds[sense]
            sample = [uses[n] for n in members]
            taken.update(around := self._around(sample, taken))
            listed = links.sense_of(members) if links and kind != NAME else None
            label = _commonest_name(sample) if kind == NAME else ", ".join(around)
            if listed:
                short = shorten(listed.definition.split("; ")[0], _LONGEST_LABEL, placeholder="…")
                is_shared = any(row["source"] == listed.id for row in rows)
                label = f"{short} [{label}]" if label and (is_shared or kind == TOPIC) else short
            seen = np.flatnonzero(counts >= min(_ATTESTED, counts.max())).tolist()
            change = GAINED if is_one_sided[sense, 1] else LOST if is_one_sided[sense, 0] else None
            example = max(members, key=lambda n: typicality[n] + 0.1 * _has(uses[n], around))
            least = np.quantile(typicality[members], _ATYPICAL)
            sure = (n for n in members if typicality[n] >= least)
            on_its_side = [uses[n] for n in sure if shift.later[n] == (change == GAINED)]
            rows.append(
                {
                    "word": uses[0].word,
                    "sense": sense + 1,
                    "label": label or f"sense {sense + 1}",
                    "kind": kind,
                    "source": listed and listed.id,
                    "unlisted": self._has_dictionary and kind != NAME and not listed,
                    "change": change,
                    "first": self._periods[seen[0]],
                    "last": self._periods[seen[-1]],
                    "example": uses[example]._asdict(),
                    "dated": _at_its_end(on_its_side, change),
                }
            )
        return rows

    def _around(self, sample: Sequence[Use], taken: set[str]) -> list[str]:
        skipped = self._everyday | {use.text[use.start : use.end].lower() for use in sample}
        typical = typical_words(sample, self._counts, _EXCESS, skipped)
        if taken.issuperset(typical):  # few uses seldom share a word
            around = {x for use in sample for x in forms_in(use.text) if is_content_word(x)}
            typical = sorted(around - skipped, key=lambda x: (self._counts[x], x))
        return sorted(typical, key=taken.__contains__)[:_IN_LABEL]


def _has(use: Use, words: Sequence[str]) -> bool:
    return any(word in use.text.lower() for word in words)


def _commonest_name(sample: Sequence[Use]) -> str:
    """The word with the capitalised ones beside it."""
    names = Counter(
        "".join(re.findall(f"(?<=. ){_NAME}$", text[:start])[:1])
        + text[start:end]
        + "".join(re.findall(r"^(?: [A-ZÀ-Þ][\w-]+){1,2}", text[end:]))
        for _, _, text, start, end, *_ in sample
    )
    return names.most_common(1)[0][0]


def _at_its_end(uses: Sequence[Use], change: str | None) -> list[Row]:
    """The first uses of a gained sense, or the last of a lost one."""
    dated = sorted((x for x in uses if x.date and change), key=lambda x: (x.date, x.text))
    return [use._asdict() for use in (dated if change == GAINED else dated[::-1])[:_DATED]]
