"""What a method makes of each word. A word that it cannot measure has no row."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.parquet as pq

from lexloom.change.ranking.chance import CHANGED_ABOVE, is_close
from lexloom.change.tables import MEASURES, MEASURES_SCHEMA
from lexloom.files.parquet import write_rows

TOO_FEW = "it has too few uses to tell"
_UNREAD = "only the words around it were counted, as it is low in the first screening"


class Measure(NamedTuple):
    score: float  # higher is more change
    noise: float | None = None  # the distance to expect with the periods shuffled
    changed: bool | None = None  # none without that control
    chance: float | None = None  # that it has gained or lost a sense
    reason: str | None = None
    unsure: bool = False  # `changed` is then only the likelier answer


def by_chance(score: float, noise: float | None, chance: float, is_few: bool) -> Measure:
    reason = TOO_FEW if is_few else None
    return Measure(score, noise, chance > CHANGED_ABOVE, chance, reason, is_few or is_close(chance))


def combine(members: Sequence[Mapping[str, Measure]]) -> dict[str, Measure]:
    """The mean percentile, over the words that all have measured.

    Those that give a chance decide. Without any, half of the members must vote for a change.
    """
    from scipy.stats import rankdata

    words = sorted(set.intersection(*map(set, members)))
    ranks = [rankdata([member[word].score for word in words]) for member in members]
    combined = {}
    for word, rank in zip(words, np.mean(ranks, axis=0).tolist(), strict=True):
        if chances := [x for member in members if (x := member[word].chance) is not None]:
            is_few = any(member[word].reason == TOO_FEW for member in members)
            combined[word] = by_chance(rank / len(words), None, float(np.mean(chances)), is_few)
            continue
        votes = [vote for member in members if (vote := member[word].changed) is not None]
        changed = 2 * sum(votes) >= len(votes) if votes else None
        combined[word] = Measure(rank / len(words), None, changed)
    return combined


def below(first: Mapping[str, Measure], screened: Mapping[str, Measure]) -> dict[str, Measure]:
    """The screen's other words follow in its order, with scores from 0 down to -1."""
    if not first:
        return dict(screened)
    rest = [(word, found) for word, found in screened.items() if word not in first]
    return {**first} | {
        word: Measure(-n / len(rest), None, None, found.chance, _UNREAD, True)
        for n, (word, found) in enumerate(rest, 1)
    }


def write_measures(measures: Mapping[str, Measure], folder: Path) -> None:
    """The most changed first; ties sort by word."""
    order = sorted(measures, key=lambda word: (-measures[word].score, word))
    rows = [{"word": word, **measures[word]._asdict()} for word in order]
    write_rows(rows, MEASURES_SCHEMA, folder / MEASURES)


def read_measures(folder: Path) -> dict[str, Measure]:
    return {row.pop("word"): Measure(**row) for row in pq.read_table(folder / MEASURES).to_pylist()}
