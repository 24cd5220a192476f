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

_ODDS = {"synonym": 3, "opposite": 1000}
_TRUST = 0.8  # that a listed relation holds where the model sees none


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
    """Many true synonyms are parent and child in WordNet, so only an antonym speaks against one."""
    shifted, related = chances.copy(), CLASSES.index("related")
    rows = np.flatnonzero((listed > CLASSES.index("synonym")) & (listed != related))
    shifted[rows, listed[rows]] += _TRUST * chances[rows, related]
    shifted[rows, related] *= 1 - _TRUST
    for name, odds in _ODDS.items():
        shifted[listed == CLASSES.index(name), CLASSES.index(name)] *= odds
    shifted /= shifted.sum(1, keepdims=True)
    return shifted
