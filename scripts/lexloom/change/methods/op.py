"""Learns word vectors for each period, turns one set onto the other, and sees how far a word moved.

The turn is orthogonal Procrustes (Hamilton et al. 2016).
"""

from collections.abc import Callable, Sequence

from lexloom.change.static.spaces import Spaces
from lexloom.files.errors import LexloomError
from lexloom.steps.step import Step
from lexloom.vectors.table import WordVectors, unit


def models(train: Callable[..., Step], periods: list[Step], words: Step) -> list[Step]:
    return [train([period]) for period in periods]


def align(spaces: Sequence[WordVectors]) -> Spaces:
    """Unit rows, centred columns, then the first period turned onto the second.

    The centre and the turn are fitted on the shared words, as the rest differ between periods.
    """
    from scipy.linalg import orthogonal_procrustes

    shared = sorted(set(spaces[0].words) & set(spaces[1].words))
    if len(shared) < 2:
        raise LexloomError("The two periods share too few words to be aligned.")
    centred, anchors = [], []
    for words, matrix in spaces:
        row_of = {word: row for row, word in enumerate(words)}
        rows, units = [row_of[word] for word in shared], unit(matrix)
        centred.append(units - units[rows].mean(0))
        anchors.append(centred[-1][rows])
    turn, _ = orthogonal_procrustes(*anchors)
    return WordVectors(spaces[0].words, centred[0] @ turn), WordVectors(spaces[1].words, centred[1])
