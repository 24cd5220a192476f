"""Which pairs are worth a person's time."""

import math

import pyarrow.compute as pc

from lexloom.lexicon.variants import INFLECTION
from lexloom.pairs.decisions_file import Decisions
from lexloom.pairs.relations import Pair, Related, ordered
from lexloom.thesaurus.published import Published

DOUBTFUL = 0.2, 0.95


def doubtful_pairs(run: Published, decided: Decisions) -> list[Related]:
    """The open pairs, each once and the most useful first."""
    confidence = pc.field("confidence")
    where = (confidence >= DOUBTFUL[0]) & (confidence <= DOUBTFUL[1])
    variants, pairs = run.column("variants"), dict[Pair, Related]()
    for row in run.relations(where):
        # An engine's stemmer sees to inflections.
        is_inflection = INFLECTION in (row.source, dict(variants[row.word]).get(row.neighbour))
        if not is_inflection and not decided.get(row.word, row.neighbour):
            pairs.setdefault(ordered(row.word, row.neighbour), row)

    def usefulness(row: Related) -> float:
        """The doubt, times the text that it bears on. A log keeps common words from ruling."""
        uses = math.sqrt(run.frequency[row.word] * run.frequency[row.neighbour])
        return row.confidence * (1 - row.confidence) * math.log(2 + uses)

    return sorted(pairs.values(), key=lambda row: (-usefulness(row), row.word, row.neighbour))
