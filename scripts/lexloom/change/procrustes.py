"""Orthogonal Procrustes alignment (Hamilton et al. 2016)."""

from scipy.linalg import orthogonal_procrustes

from lexloom.change.models import Spaces
from lexloom.files.errors import LexloomError
from lexloom.vectors.table import WordVectors, unit


def align(spaces: Spaces) -> Spaces:
    """Unit rows, centred columns, then the first period turned onto the second.

    The centre and the turn are fitted on the shared words, as the rest differ between periods.
    """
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
