"""Learns word vectors on both periods at once, with a word marked by its period.

That is word injection (Ferrari et al. 2017). The score is the distance between the two spellings.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Set

from lexloom.change.static.spaces import Spaces
from lexloom.steps.step import Step
from lexloom.vectors.table import WordVectors

# From Unicode's private use area, so that no corpus has such words already.
MARKS = ("\ue000", "\ue001")
MARKS_WORDS = True  # a word that is not marked has one vector for both periods


def models(train: Callable[..., Step], periods: list[Step], words: Step) -> list[Step]:
    return [train(periods, inject=words)]


def mark(
    sentences: Iterable[tuple[int, list[str]]], targets: Set[str], words: Set[str], seed: int
) -> Iterator[list[str]]:
    """The targets in the first period; or without targets, half of the uses of `words` in each.

    With every frequent word marked, nothing would tie the periods together.
    """
    lot = random.Random(seed).random
    for period, lemmas in sentences:
        if targets:
            yield [x + MARKS[0] if x in targets and not period else x for x in lemmas]
        else:
            yield [x + MARKS[period] if x in words and lot() < 0.5 else x for x in lemmas]


def align(trained: list[WordVectors]) -> Spaces:
    """Each period's marked words, with the bare ones standing for the rest."""
    spaces, (joint,) = [], trained
    for sign in MARKS:
        rows = {word: row for row, word in enumerate(joint.words) if not word.endswith(MARKS)}
        rows |= {word[:-1]: row for row, word in enumerate(joint.words) if word.endswith(sign)}
        spaces.append(WordVectors(list(rows), joint.matrix[list(rows.values())]))
    return spaces[0], spaces[1]
