"""Which pairs are worth a person's time."""

import math
from collections.abc import Collection

import pyarrow.compute as pc

from lexloom.lexicon.variants import INFLECTION
from lexloom.thesaurus.decisions_file import Pair, Sheet, ordered
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations.table import Related

DOUBTFUL = 0.2, 0.95


def doubtful_pairs(
    run: Published, method: str, decided: Sheet, words: Collection[str] = ()
) -> list[Related]:
    """The open pairs, each once and the most useful first; with `words`, only theirs."""
    confidence = pc.field("confidence")
    where = (confidence >= DOUBTFUL[0]) & (confidence <= DOUBTFUL[1])
    frequency, variants = run.column("frequency"), run.column("variants")
    pairs: dict[Pair, Related] = {}
    for row in run.relations(method, where):
        # An engine's stemmer sees to inflections.
        is_inflection = INFLECTION in (row.source, dict(variants[row.word]).get(row.neighbour))
        is_wanted = not words or row.word in words or row.neighbour in words
        if is_wanted and not is_inflection and not decided.get(row.word, row.neighbour):
            pairs.setdefault(ordered(row.word, row.neighbour), row)

    def usefulness(row: Related) -> float:
        """The doubt, times the text that it bears on. A log keeps common words from ruling."""
        uses = math.sqrt(frequency[row.word] * frequency[row.neighbour])
        return row.confidence * (1 - row.confidence) * math.log(2 + uses)

    return sorted(pairs.values(), key=lambda row: (-usefulness(row), row.word, row.neighbour))
