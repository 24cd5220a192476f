"""Which sense of one run is which of another. Their numbers follow their shares, so uses tell."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]
# By a sense's place: that of the other run's sense which it is a part of, or None.
Unmatched = dict[int, int | None]


def unmatched(shared: Counts, sizes: Counts) -> Unmatched:
    """The senses of one run that the other lacks.

    `shared` counts the uses that each of them has in common with each of the other's senses, and
    `sizes` all their uses. Two senses are the same if each shares most with the other.
    """
    kept, found = shared.sum(1), Unmatched()
    for sense, other in enumerate(shared.argmax(1).tolist()):
        if not kept[sense] or shared[:, other].argmax() != sense:
            # A sense that rests on text which the other run lacks may still draw a stray use.
            is_part = 2 * kept[sense] / sizes[sense] > kept.sum() / sizes.sum()
            found[sense] = other if is_part else None
    return found


def redrawn(old: Mapping[int, set[str]], new: Mapping[int, set[str]]) -> dict[int, int]:
    """From the neighbours of lost and new senses: those that are one sense in other sentences."""
    likeness = {
        (a, b): len(old[a] & new[b]) / max(len(old[a]), len(new[b]), 1) for a in old for b in new
    }
    found: dict[int, int] = {}
    for a, b in sorted(likeness, key=lambda pair: -likeness[pair]):
        if likeness[a, b] >= 0.5 and a not in found and b not in found.values():
            found[a] = b
    return found
