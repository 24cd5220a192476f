"""From the clusters of a word's uses to its numbered senses, with users' edits."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.contexts.marking import Marked
from lexloom.sense_space.clustering import Labels, by_size, centres
from lexloom.senses.drafting.edits import DROP, MERGE, MOVE, SPLIT, Edit, marked
from lexloom.vectors.table import Matrix, unit

DROPPED = 0
_LEAST_LIKENESS = 0.75  # an edit's sentence that is further from every sense shows none of them
_ROUNDS = 5
Anchored = tuple[Edit, Matrix]  # with the vectors of its sentences


class Grouping(NamedTuple):
    senses: Labels  # of each use, from 1
    typicality: NDArray[np.float32]
    centres: Matrix
    edits: dict[tuple[int, str], list[Edit]]  # by the sense that they end up in, and their action
    notices: list[str]


def group(
    clusters: Labels,
    vectors: Matrix,
    edits: Sequence[Anchored] = (),
    lines: Sequence[Marked] = (),
    parts: Labels | None = None,
) -> Grouping:
    """`clusters` are numbered from 0. Senses are sorted by their uses' `parts`, then by size."""
    row_of = {marked(*line): row for row, line in enumerate(lines)} if edits else {}
    labels, notices, placed = clusters + 1, [], []

    def shown_by(line: Marked, vector: Matrix) -> int | None:
        """The use that stands for a sentence: itself, or the nearest of the nearest cluster."""
        likeness = centres(vectors, clusters) @ vector
        nearest = np.where(clusters == likeness.argmax(), vectors @ vector, -2).argmax()
        return row_of.get(
            marked(*line), int(nearest) if likeness.max() >= _LEAST_LIKENESS else None
        )

    for edit, anchors in edits:
        first, second = map(shown_by, edit.anchors(), anchors)
        row = second if edit.action == MOVE else first
        if row is None or (edit.action == MERGE and second is None):
            notices.append(_skipped(edit, "no sense is like that sentence"))
            continue
        placed.append((edit, row))
        if edit.action == MERGE:
            labels[labels == labels[second]] = labels[row]
        elif edit.action == MOVE and marked(*edit.anchors()[0]) in row_of:
            labels[first] = labels[row]
        elif edit.action == SPLIT and (second is None or labels[second] == labels[row]):
            members = np.flatnonzero(labels == labels[row])
            if not len(apart := members[_nearer_to_second(vectors[members], anchors)]):
                notices.append(_skipped(edit, "no use is like its second sentence"))
            labels[apart] = labels.max() + 1
    for edit, row in placed:
        if edit.action == DROP and len({*labels, DROPPED} - {labels[row]}) > 1:
            labels[labels == labels[row]] = DROPPED
        elif edit.action == DROP and labels[row] != DROPPED:
            notices.append(_skipped(edit, "it is the only sense left"))
    stays = labels != DROPPED
    labels[stays] = _numbered(labels[stays], (clusters * 0 if parts is None else parts)[stays]) + 1
    final, by_sense = centres(vectors[stays], labels[stays] - 1), defaultdict(list)
    for edit, row in placed:
        by_sense[int(labels[row]), edit.action].append(edit)
    return Grouping(labels, (vectors * final[labels - 1]).sum(1), final, by_sense, notices)


def _nearer_to_second(vectors: Matrix, anchors: Matrix) -> NDArray[np.bool_]:
    """Two-means, held by the anchors. The first starts with all the uses on its side."""
    sides = unit(np.array([anchors[0] + unit(vectors.mean(0)), anchors[1]]))
    for _ in range(_ROUNDS):
        is_second = vectors @ (sides[1] - sides[0]) > 0
        sides = unit(anchors + np.array([~is_second, is_second], np.float32) @ vectors)
    return np.asarray(is_second & ~is_second.all())


def _numbered(labels: Labels, parts: Labels) -> Labels:
    labels = by_size(labels)
    usual = [np.bincount(parts[labels == n]).argmax() for n in range(labels.max() + 1)]
    return np.asarray(np.argsort(np.argsort(usual, kind="stable"))[labels])


def _skipped(edit: Edit, reason: str) -> str:
    return f"Skipped the edit '{edit.action}' of '{edit.word}' in \"{edit.use}\": {reason}."
