"""Re-ranking neighbours by the closest pair of their uses.

Synonyms often share one sense only, which a mean over all of a word's uses blurs.
"""

from collections.abc import Iterable
from pathlib import Path

import h5py
import numpy as np
from numpy.typing import NDArray

from lexloom.vectors.lists import NeighbourLists
from lexloom.vectors.neighbours import in_order
from lexloom.vectors.table import Matrix, unit

FILE = "uses.h5"


def write_uses(uses: Iterable[Matrix], shape: tuple[int, int, int], folder: Path) -> None:
    """Store the first few of each word's vectors. Short lists repeat, which changes no maximum."""
    with h5py.File(folder / FILE, "w", locking=False) as file:
        stored = file.create_dataset("uses", shape, "float16")
        for word, vectors in enumerate(uses):
            stored[word] = unit(vectors[np.arange(shape[1]) % len(vectors)]).astype(np.float16)


def read_uses(folder: Path) -> NDArray[np.float16]:
    """Words × uses × width, left on the disk."""
    with h5py.File(folder / FILE, "r", locking=False) as file:
        offset, shape = file["uses"].id.get_offset(), file["uses"].shape
    return np.memmap(folder / FILE, np.float16, "c", offset, shape)


def rerank(lists: NeighbourLists, folder: Path, weight: float) -> NeighbourLists:
    """Mix each score with the highest cosine between a use of the word and one of the neighbour."""
    import torch  # it widens float16 many times faster than NumPy

    uses, closest = torch.from_numpy(read_uses(folder)), np.empty_like(lists.scores)
    for word, others in enumerate(torch.from_numpy(lists.neighbours)):
        cosines = uses.index_select(0, others).float() @ uses[word].float().T
        closest[word] = cosines.amax((1, 2)).numpy()
    scores = ((1 - weight) * lists.scores + weight * closest).astype(np.float32)
    return NeighbourLists(lists.words, *in_order(lists.neighbours, scores))
