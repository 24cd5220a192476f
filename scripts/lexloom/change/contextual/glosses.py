"""The dictionary's senses of the sampled words, and each use's chance of each."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexloom.change.contextual.uses import Use, read_uses, write_uses
from lexloom.change.ranking.candidates import bare, marked_pos
from lexloom.contexts.marking import Marked
from lexloom.dictionary.defining import sense_chances
from lexloom.dictionary.linking import Linker, Listed
from lexloom.dictionary.senses import Dictionary, Sense, senses_as
from lexloom.encoder.store import TokenReader
from lexloom.sense_space.weights import LAYER
from lexloom.vectors.table import Matrix, unit

_SENSES = "senses.json"
_LACKING = 0.6  # the chance of a gap in the dictionary, from which its definition is not used


def by_part_of_speech(word: str, dictionary: Dictionary) -> list[list[Sense]]:
    senses = senses_as(dictionary.senses(bare(word).replace("_", " ")), marked_pos(word))
    return [[x for x in senses if x.pos == pos] for pos in dict.fromkeys(x.pos for x in senses)]


def write_glosses(
    words: Iterable[str], dictionary: Dictionary, linker: Linker, folder: Path
) -> int:
    """With an occurrence table of what the model must read. Returns how long that is."""
    groups = {word: by_part_of_speech(word, dictionary) for word in words}
    (folder / _SENSES).write_text(json.dumps(groups))
    spans = {(word, span) for word in groups for x in groups[word] for span in linker.to_read(x)}
    write_uses([Use(word, 1, *span, None, "") for word, span in sorted(spans)], folder)
    return len(spans)


class Links(NamedTuple):
    """Of one word's uses."""

    groups: list[Listed]
    chances: Matrix  # uses × the groups' senses in turn
    vectors: Matrix
    linker: Linker

    def sense_of(self, rows: Sequence[int], least: float) -> tuple[Sense | None, bool]:
        """These uses' sense, if it has the `least` chance, and whether the dictionary lacks it."""
        senses = [(group, sense) for group in self.groups for sense in group.senses]
        group, sense = senses[(chances := self.chances[rows].mean(0)).argmax()]
        is_lacking = (self.linker.missing(group, self.vectors[rows]) or 0) >= _LACKING
        return None if is_lacking or chances.max() < least else sense, is_lacking


class Glosses:
    def __init__(self, folder: Path, tokens: Sequence[Path], linker: Linker) -> None:
        self._groups, self._linker = json.loads((folder / _SENSES).read_bytes()), linker
        self._read: dict[Marked, Matrix] = {}
        if spans := [use.marked for use in read_uses(folder)]:
            with TokenReader(tokens, [LAYER]) as reader:
                self._read = dict(zip(spans, unit(reader.read(0, len(spans))), strict=True))

    def links(self, word: str, vectors: Matrix) -> Links | None:
        senses = ([Sense(*x) for x in group] for group in self._groups[word])
        if not (groups := [self._linker.listed(x, self._embed) for x in senses]):
            return None
        return Links(groups, sense_chances(vectors, groups, self._linker), vectors, self._linker)

    def _embed(self, spans: Sequence[Marked]) -> Matrix:
        return np.array([self._read[span] for span in spans])
