"""Looking pairs up in WordNet. It knows a word's rare senses too, so it only shifts the odds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexloom.lexicon.wordnet_relations import read_senses, relation
from lexloom.lexicon.wordnet_source import Database
from lexloom.thesaurus.relations.pairs import Pairs
from lexloom.thesaurus.relations.table import CLASSES
from lexloom.vectors.lists import NONE
from lexloom.vectors.table import Matrix
from lexloom.vocabulary.table import Entry

_ODDS = {
    "synonym": 3,
    "broader": 20,
    "narrower": 20,
    "sibling": 5,
    "opposite": 1000,
    "derived": 100,
    "related": 1,
}
_SAME, _OPPOSITE = CLASSES.index("synonym"), CLASSES.index("opposite")


def look_up(pairs: Pairs, entries: Sequence[Entry], wordnet: Database) -> NDArray[np.int64]:
    """Each pair's place in `CLASSES`, or `NONE` if WordNet lacks one of its words."""
    senses = read_senses(wordnet, ((entry.word, entry.pos) for entry in entries))
    number = {name: n for n, name in enumerate(CLASSES)} | {None: NONE}
    found = (
        number[relation(entries[a].word, senses[a], entries[b].word, senses[b])]
        for a, b in zip(*pairs.ends.data.tolist(), strict=True)
    )
    return np.fromiter(found, np.int64, len(pairs))


def favour(chances: Matrix, listed: NDArray[np.int64]) -> Matrix:
    rows, shifted = np.flatnonzero(listed != NONE), chances.copy()
    shifted[rows, listed[rows]] *= np.array([_ODDS[name] for name in CLASSES])[listed[rows]]
    # Many true synonyms are parent and child in WordNet, so only an antonym speaks against a pair.
    neutral = ~np.isin(listed, (_SAME, _OPPOSITE))
    gain = shifted[neutral, 1:].sum(1) / chances[neutral, 1:].sum(1).clip(1e-30)
    shifted[neutral, _SAME] *= gain.clip(1)
    shifted /= shifted.sum(1, keepdims=True)
    return shifted
