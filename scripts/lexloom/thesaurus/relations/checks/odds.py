"""The final odds of a synonym: the classifier's, weighed with checks that it cannot make itself.

The classifier takes close siblings for synonyms, and so words that share their pieces.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from lexloom.pairs.relations import CLASSES
from lexloom.thesaurus.relations.checks import look_alikes
from lexloom.vectors.table import Matrix

ENGLISH, MULTILINGUAL, WITHOUT = "with entailment", "multilingual", "without"  # by the model
WORTH_CHECKING = 0.2  # below this chance, only a lexicon can bring a pair into an export
WORTH_THE_MULTILINGUAL = 0.5  # that model is slow
_PLAIN = 3.0  # log-odds of entailment; most close words reach this unless they contradict
_RULED_OUT = -2.0
Weights = Mapping[str, Mapping[str, float]]  # of each check: `alone`, and with `wordnet`


class Checks(NamedTuple):
    """A value for each pair."""

    classifier: Matrix  # log-odds
    look_alike: NDArray[np.bool_]
    entailment: Matrix  # log-odds, in the weaker direction
    sure_entailment: Matrix  # those above `_PLAIN`
    contradiction: NDArray[np.bool_]  # in both directions
    listed: NDArray[np.bool_]  # as synonyms, in WordNet
    shared_senses: Matrix


def read_weights(file: Path, kind: str) -> Weights:
    weights: Weights = json.loads(file.read_bytes())[kind]
    return weights


def check(
    pairs: Sequence[Sequence[str]], chances: Matrix, shared_senses: Matrix, ways: Matrix | None
) -> Checks:
    """`ways` are the odds of entailment in each direction. Without them, its checks are zero."""
    look_alike = np.array([look_alikes.look_alike(*pair) for pair in pairs], bool)
    # WordNet often lists a derived word among its base's synonyms.
    shared_senses = shared_senses * [not look_alikes.is_derived(*pair) for pair in pairs]
    listed = shared_senses > 0
    ways = np.zeros((len(pairs), 2), np.float32) if ways is None else ways
    weaker, stronger = ways.min(1), ways.max(1)
    # Shared pieces make vectors close whatever they mean, so high odds prove nothing there.
    odds = logit(chances.clip(1e-3, np.where(look_alike & ~listed, 0.5, 0.999)))
    sure = (weaker - _PLAIN).clip(0)
    return Checks(odds, look_alike, weaker, sure, stronger < _RULED_OUT, listed, shared_senses)


def weigh(checks: Checks, in_wordnet: NDArray[np.bool_], weights: Weights) -> Matrix:
    """Each pair's chance of meaning the same. `in_wordnet` tells if it has both words."""
    columns = checks._asdict() | {"bias": 1}
    alone, with_wordnet = (
        sum(weight * columns[name] for name, weight in weights[kind].items())
        for kind in ("alone", "wordnet")
    )
    chances: Matrix = expit(np.where(in_wordnet, with_wordnet, alone))
    return chances


def revise(chances: Matrix, same: Matrix, checks: Checks, pairs: Sequence[Sequence[str]]) -> Matrix:
    """Pairs × `CLASSES`, with `same` for a synonym. What it lost goes to the likely cause."""
    revised, lost = chances + 1e-6, (chances[:, 0] - same).clip(0)
    has_stem = np.array([look_alikes.share_stem(*pair) for pair in pairs], bool)
    # Close words that contradict each other are more than `related`.
    lost[checks.contradiction] += chances[checks.contradiction, CLASSES.index("related")]
    revised[:, CLASSES.index("sibling")] += lost * checks.contradiction
    revised[:, CLASSES.index("derived")] += lost * (has_stem & ~checks.contradiction)
    revised[:, 1:] *= ((1 - same) / revised[:, 1:].sum(1))[:, None]
    revised[:, 0] = same
    return revised
