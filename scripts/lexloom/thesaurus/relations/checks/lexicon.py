"""Looking pairs up in WordNet. It knows a word's rare senses too, so it only shifts the odds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexloom.lexicon.wordnet_relations import read_senses, relation, sense_shares
from lexloom.lexicon.wordnet_source import Database
from lexloom.pairs.relations import CLASSES
from lexloom.thesaurus.relations.pairs import Pairs
from lexloom.vectors.lists import NONE
from lexloom.vectors.table import Matrix
from lexloom.vocabulary.table import Entry

_OPPOSITE_ODDS = 1000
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


def shared_senses(
    pairs: Pairs, entries: Sequence[Entry], listed: NDArray[np.int64], wordnet: Database
) -> Matrix:
    """For listed synonyms, how much of their use is in senses that they share: a geometric mean."""
    rows = np.flatnonzero(listed == CLASSES.index("synonym"))
    numbers = np.unique(pairs.ends[:, rows]).tolist()
    found = sense_shares(wordnet, ((entries[n].word, entries[n].pos) for n in numbers))
    shares, shared = dict(zip(numbers, found, strict=True)), np.zeros(len(pairs), np.float32)
    for row in rows:
        one, other = (shares[n] for n in pairs.ends[:, row])
        common = sorted(one.keys() & other.keys())
        shared[row] = np.sqrt(sum(one[x] for x in common) * sum(other[x] for x in common))
    return shared


def favour(chances: Matrix, listed: NDArray[np.int64]) -> Matrix:
    """A listed relation takes the place of `related`, and an antonym that of a synonym too."""
    shifted, related = chances.copy(), CLASSES.index("related")
    rows = np.flatnonzero((listed > CLASSES.index("synonym")) & (listed != related))
    shifted[rows, listed[rows]] += _TRUST * chances[rows, related]
    shifted[rows, related] *= 1 - _TRUST
    shifted[listed == CLASSES.index("opposite"), CLASSES.index("opposite")] *= _OPPOSITE_ODDS
    shifted /= shifted.sum(1, keepdims=True)
    return shifted
