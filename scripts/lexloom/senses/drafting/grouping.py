"""From the clusters of a word's uses to its numbered senses, with users' edits."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.contexts.marking import Marked
from lexloom.sense_space.clustering import Labels, by_size, centres, two_means
from lexloom.senses.drafting.edits import DROP, EXAMPLE, MERGE, MOVE, SPLIT, Edit, marked
from lexloom.senses.sampling.counted_text import Mask
from lexloom.vectors.table import Matrix, unit

DROPPED = 0
_SHOWS_A_SENSE = 0.75  # the cosine that an edit's sentence needs with it
Anchored = tuple[Edit, Matrix]  # with the vectors of its sentences


class Grouping(NamedTuple):
    senses: Labels  # of each use, from 1
    typicality: NDArray[np.float32]
    centres: Matrix
    edits: dict[tuple[int, str], list[Edit]]  # by the sense that they end up in, and their action
    moved: dict[str, int]  # the senses of the lines that users moved, sampled or not
    notices: list[str]


class _Editor:
    def __init__(self, clusters: Labels, vectors: Matrix, lines: Sequence[Marked]) -> None:
        self.labels, self.notices = clusters + 1, list[str]()
        self._clusters, self._vectors = clusters, vectors
        self._rows = {marked(*line): row for row, line in enumerate(lines)}

    def apply(self, edit: Edit, anchors: Matrix) -> Mask | None:
        """Gives the uses that the edit is about, by which its sense is known after later ones."""
        lines, labels = edit.anchors(), self.labels
        own_first, own_second = (self._rows.get(marked(*line)) for line in lines)
        first, second = map(self._shown_by, (own_first, own_second), anchors)
        if edit.action == EXAMPLE and own_first is not None:
            return np.asarray(np.arange(len(labels)) == own_first)
        row = second if edit.action == MOVE else first
        if row is None or (edit.action == MERGE and second is None):
            self.skip(edit, "no sense is like that sentence")
            return None
        members = labels == labels[row]
        if edit.action == MERGE:
            labels[labels == labels[second]] = labels[row]
        elif edit.action == MOVE and own_first is not None:
            labels[own_first] = labels[row]
        elif edit.action == SPLIT:
            other = second if own_second is None else own_second
            if other is None or members[other]:  # else the run has parted them itself
                self._split(edit, members, anchors, row, own_second)
        return np.asarray(members)

    def sense_of(self, members: Mask) -> int:
        return int(np.bincount(self.labels[members]).argmax())

    def skip(self, edit: Edit, reason: str) -> None:
        self.notices.append(
            f"Skipped the edit '{edit.action}' of '{edit.word}' in \"{edit.use}\": {reason}."
        )

    def _shown_by(self, row: int | None, vector: Matrix) -> int | None:
        """The use that stands for a sentence: itself, or the nearest of the nearest cluster."""
        if row is not None:  # it may be a stray, in a sense that it is not like
            members = self.labels == self.labels[row]
            return row if unit(self._vectors[members].sum(0)) @ vector >= _SHOWS_A_SENSE else None
        likeness = centres(self._vectors, self._clusters) @ vector
        nearest = np.where(self._clusters == likeness.argmax(), self._vectors @ vector, -2).argmax()
        return int(nearest) if likeness.max() >= _SHOWS_A_SENSE else None

    def _split(
        self, edit: Edit, members: Mask, anchors: Matrix, stays: int, leaves: int | None
    ) -> None:
        is_apart, vectors = members.copy(), self._vectors[members]
        sides = unit(np.array([anchors[0] + unit(vectors.mean(0)), anchors[1]]))
        is_apart[members] = two_means(vectors, sides, anchors)
        is_apart[[] if leaves is None else leaves], is_apart[stays] = True, False
        if not is_apart.any():
            self.skip(edit, "no use is like its second sentence")
        self.labels[is_apart] = self.labels.max() + 1


def group(
    clusters: Labels,
    vectors: Matrix,
    edits: Sequence[Anchored] = (),
    lines: Sequence[Marked] = (),
    parts: Labels | None = None,
) -> Grouping:
    """`clusters` are numbered from 0. Senses are sorted by their uses' `parts`, then by size."""
    editor = _Editor(clusters, vectors, lines if edits else ())
    placed = [(x, rows) for x, anchors in edits if (rows := editor.apply(x, anchors)) is not None]
    labels = editor.labels
    for edit, sense in [(x, editor.sense_of(rows)) for x, rows in placed if x.action == DROP]:
        if set(labels) - {sense, DROPPED}:
            labels[labels == sense] = DROPPED
        else:
            editor.skip(edit, "it is the only sense left")
    stays = labels != DROPPED
    labels[stays] = _numbered(labels[stays], (clusters * 0 if parts is None else parts)[stays]) + 1
    final, by_sense = centres(vectors[stays], labels[stays] - 1), defaultdict(list)
    for edit, rows in placed:
        by_sense[editor.sense_of(rows), edit.action].append(edit)
    moved = {marked(*x.anchors()[0]): editor.sense_of(y) for x, y in placed if x.action == MOVE}
    typicality = (vectors * final[labels - 1]).sum(1)
    return Grouping(labels, typicality, final, by_sense, moved, editor.notices)


def _numbered(labels: Labels, parts: Labels) -> Labels:
    labels = by_size(labels)
    usual = [np.bincount(parts[labels == n]).argmax() for n in range(labels.max() + 1)]
    return np.asarray(np.argsort(np.argsort(usual, kind="stable"))[labels])
