"""The words to find senses for, each with its uses, and their stored form."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from lexloom.contexts.marking import Marked
from lexloom.contexts.table import write_spans
from lexloom.dictionary.linking import Embed, Linker
from lexloom.dictionary.senses import Sense, senses_as
from lexloom.encoder.store import TokenReader
from lexloom.sense_space.weights import LAYER
from lexloom.vectors.table import Matrix

CLUSTERS = "clusters.json"  # by word, each use's id with its cluster
LINES = "lines.json"  # the spans of a table of further lines, and each word's edits
_WORDS = "words.jsonl"
_ROWS_AT_ONCE = 20_000


class Use(NamedTuple):
    id: str
    text: str
    start: int
    end: int
    document: str
    pos: Sequence[str]  # those that it can have, the likeliest first

    @property
    def form(self) -> str:
        return self.text[self.start : self.end]

    @property
    def marked(self) -> Marked:
        return Marked(self.text, self.start, self.end)


class Collocate(NamedTuple):
    pos: str  # of the described word
    relation: str
    word: str
    together: int  # in the whole corpus
    frequency: int
    phrase: str  # the two words as one of their lines has them
    line: str  # that use's id
    window: Marked  # as much of it as tells the sense


class Phrase(NamedTuple):
    phrase: str
    pos: str
    frequency: int
    uses: list[Use]
    listed: list[Sense]  # in the dictionary


class Word(NamedTuple):
    word: str
    pos: str
    frequency: int
    forms: list[str]
    described: bool  # if not, it only serves as a neighbour
    uses: list[Use]
    parts: dict[str, dict[str, int]] = {}  # its forms' counts by part of speech, outside phrases
    collocates: Sequence[Collocate] = ()
    phrases: Sequence[Phrase] = ()
    defining: Sequence[Use] = ()  # sentences that seem to say what it is
    listed: Sequence[Sense] = ()  # in the dictionary
    has_dictionary: bool = False
    glosses: Sequence[Marked] = ()  # what the model must read of the listed senses


def write_sample(words: Sequence[Word], folder: Path, linker: Linker) -> None:
    """A line for each word, and the occurrence table: its uses, and then its dictionary's texts."""
    words = [word._replace(glosses=_glosses(word, linker)) for word in words]
    with (folder / _WORDS).open("w") as file:
        file.writelines(f"{json.dumps(word)}\n" for word in words)
    spans = ((x, span) for x in words for span in (*(use.marked for use in x.uses), *x.glosses))
    write_marked(spans, folder)


def _glosses(word: Word, linker: Linker) -> list[Marked]:
    kinds = sorted({pos for use in word.uses for pos in use.pos})
    return [span for pos in kinds for span in linker.to_read(senses_as(word.listed, pos))]


def write_marked(spans: Iterable[tuple[Word, Marked]], folder: Path) -> None:
    owners, marked = zip(*spans, strict=True)
    write_spans([x.word for x in owners], [x.pos for x in owners], marked, folder)


def read_sample(folder: Path) -> Iterator[Word]:
    with (folder / _WORDS).open() as file:
        yield from map(TypeAdapter(Word).validate_python, map(json.loads, file))


def read_with_vectors(
    folder: Path, tokens: Sequence[Path], further: Mapping[Marked, Matrix] = {}
) -> Iterator[tuple[Word, Matrix, Embed]]:
    """With the vectors of its uses, and a way to those of its glosses and of `further` spans."""
    with TokenReader(tokens, [LAYER]) as reader:
        first, ahead = 0, reader.read(0, 0)
        for word in read_sample(folder):
            if (count := len(word.uses) + len(word.glosses)) > len(ahead):
                ahead = reader.read(first, first + count + _ROWS_AT_ONCE)
            glosses = dict(zip(word.glosses, ahead[len(word.uses) : count], strict=True))
            yield word, ahead[: len(word.uses)], partial(_stored, glosses, further)
            first, ahead = first + count, ahead[count:]


def _stored(
    glosses: Mapping[Marked, Matrix], further: Mapping[Marked, Matrix], spans: Sequence[Marked]
) -> Matrix:
    return np.array([glosses[span] if span in glosses else further[span] for span in spans])


def read_clusters(folder: Path) -> Callable[[Word], NDArray[np.int64]]:
    induced = json.loads((folder / CLUSTERS).read_bytes())
    return lambda word: np.array([induced[word.word][use.id] for use in word.uses])
