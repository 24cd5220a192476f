"""A sample of a corpus before it is read, to stop a run that cannot be meant."""

import os
import random
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, cycle, islice
from pathlib import Path
from typing import TypeVar

from lexloom.corpus import detection
from lexloom.corpus.reader import CorpusReader, Sentence
from lexloom.files import archives
from lexloom.files.errors import LexloomError
from lexloom.files.text import Held, Source, first_bytes

Fault = TypeVar("Fault")
_QUICK, _THOROUGH = 16, 128  # points, spread evenly over the corpus's bytes
_BYTES_A_POINT, _SENTENCES_A_POINT = 65_536, 16
_BYTES_A_SENTENCE = 50  # a short one


class Preview:
    def __init__(self, files: Sequence[Path], reader: CorpusReader) -> None:
        self._files, self._reader, self._sample = files, reader, cache(self._draw)

    def find(self, fault_in: Callable[[Sequence[Sentence]], Fault]) -> Fault:
        """A larger sample must show the fault too, as a file's start may be unlike its rest."""
        return fault_in(self._sample(_QUICK)) and fault_in(self._sample(_THOROUGH))

    def _draw(self, points: int) -> list[Sentence]:
        """Files weigh as their sizes do, so a short one's sentences may come more than once."""
        ends = list(accumulate(map(os.path.getsize, self._files)))
        hits = Counter(bisect(ends, ends[-1] * (n + 0.5) / points) for n in range(points))
        sample, lots = list[Sentence](), random.Random(0)
        for number, count in hits.items():
            size, wanted = count * _BYTES_A_POINT, count * _SENTENCES_A_POINT
            found = islice(self._start(self._files[number], size), size // _BYTES_A_SENTENCE)
            lots.shuffle(distinct := list({x.text: x for x in found}.values()))
            sample += islice(cycle(distinct), wanted)
        lots.shuffle(sample)
        return sample

    def _start(self, file: Source, size: int) -> Iterator[Sentence]:
        """Its first sentences. Where it can, the reader gets only `size` bytes, to be quick."""
        start, sentences = Held(str(file), first_bytes(file, size)), list[Sentence]()
        kind = detection.container_format(start)
        if len(start.content) == size:
            with suppress(LexloomError):  # it is cut short
                if kind == "tar":
                    for name, member in archives.tar_members(start):
                        if member and not archives.is_hidden(name):
                            sentences.extend(self._reader.read(member, 1))
                elif kind in (None, "warc"):
                    sentences.extend(self._reader.read(start))
        yield from sentences or self._reader.read(file)
