"""Training text as word numbers on disk. Unlike the shared vocabulary, it keeps punctuation."""

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexloom.files.errors import LexloomError

TOKEN = re.compile(r"\w+(?:-\w+)*|'\w+|\S")
UNKNOWN = 0
LONGEST = 64  # longer sentences are cut
_IDS, _LENGTHS, _WORDS = "ids.bin", "lengths.bin", "words.json"
_CHUNK = 4_000_000
Ids = NDArray[np.int64]


def write_ids(sentences: Iterable[Iterable[int]], folder: Path) -> None:
    with (folder / _IDS).open("wb") as ids, (folder / _LENGTHS).open("wb") as lengths:
        for sentence in sentences:
            numbers = array("i", sentence)
            ids.write(numbers)
            whole, rest = divmod(len(numbers), LONGEST)
            lengths.write(bytes([LONGEST] * whole + [rest] * bool(rest)))


def write_text(sentences: Iterable[str], min_count: int, folder: Path) -> str:
    """Number the words, commonest first. Returns a digest of the text."""
    seen: dict[str, int] = defaultdict(count().__next__)
    write_ids((map(seen.__getitem__, TOKEN.findall(x.lower())) for x in sentences), folder)
    ids = np.memmap(folder / _IDS, np.int32, "r+")
    chunks = [ids[first : first + _CHUNK] for first in range(0, len(ids), _CHUNK)]
    counts = np.sum([np.bincount(chunk, minlength=len(seen)) for chunk in chunks], 0)
    kept = np.argsort(-counts, kind="stable")[: int((counts >= min_count).sum())]
    if len(kept) < 2:
        raise LexloomError(
            f"Fewer than two words occur {min_count} times in the corpus. Give more text, or lower "
            "substitution.min_count."
        )
    final, digest = np.zeros(len(seen), np.int32), blake2b(digest_size=8)
    final[kept] = np.arange(1, len(kept) + 1)
    for chunk in chunks:
        chunk[:] = final[chunk]
        digest.update(chunk.data)
    ids.flush()
    forms = list(seen)
    words = {"": len(ids) - int(counts[kept].sum())} | {forms[n]: int(counts[n]) for n in kept}
    (folder / _WORDS).write_text(json.dumps(words), encoding="utf-8")
    return digest.hexdigest()


class Words:
    def __init__(self, folder: Path) -> None:
        counts: dict[str, int] = json.loads((folder / _WORDS).read_bytes())
        self.forms, self.counts = list(counts), np.array(list(counts.values()))
        self._numbers = {form: number for number, form in enumerate(counts)}

    def numbers(self, tokens: Iterable[str]) -> list[int]:
        return [self._numbers.get(token.lower(), UNKNOWN) for token in tokens]


class Text:
    def __init__(self, folder: Path) -> None:
        self.ids = np.memmap(folder / _IDS, np.int32, "r")
        self.lengths = np.fromfile(folder / _LENGTHS, np.uint8)
        self.starts = np.cumsum(self.lengths, dtype=np.int64) - self.lengths

    def sentences(self) -> Iterator[slice]:
        return map(slice, self.starts, self.starts + self.lengths)

    def batches(self, sentences: range, tokens: int, seed: Sequence[int]) -> list[Ids]:
        """Places in `ids`, as sentences of one length × that length, in random order."""
        lots = np.random.default_rng(seed)
        order = lots.permutation(np.arange(sentences.start, min(sentences.stop, len(self.starts))))
        batches = []
        for length in np.unique(self.lengths[order]).tolist():
            starts = self.starts[order[self.lengths[order] == length]]
            parts = np.array_split(starts, min(-(-len(starts) * length // tokens), len(starts)))
            batches += [part[:, None] + np.arange(length) for part in parts]
        return [batches[n] for n in lots.permutation(len(batches))]
