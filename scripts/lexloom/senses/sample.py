"""The uses from which senses are found: an occurrence table, with what an entry needs besides."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.contexts import table
from lexloom.encoder.store import TokenReader
from lexloom.sense_space.clustering import Labels
from lexloom.sense_space.weights import LAYER
from lexloom.vectors.table import Matrix

WORDS, _CLUSTERS = "words.parquet", "clusters.parquet"
_STRINGS = pa.list_(pa.string())
_COLLOCATE = pa.struct({"word": pa.string(), "count": pa.int64(), "frequency": pa.int64()})
_WORDS_SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "pos": pa.string(),
        "frequency": pa.int64(),
        "forms": _STRINGS,
        "described": pa.bool_(),
        "collocates": pa.list_(_COLLOCATE),
        "uses": pa.int64(),
    }
)
OCCURRENCE_SCHEMA = pa.schema(
    {
        **dict.fromkeys(["sentence_id", "start", "end"], pa.int64()),
        "name": pa.string(),  # the use's public id
        "form": pa.string(),
        "around": _STRINGS,  # the lemmas near it
    }
)
_ROWS_AT_ONCE = 20_000


class Collocate(NamedTuple):
    word: str
    count: int  # type: ignore[assignment]  # near the described word, in the whole corpus
    frequency: int


class Word(NamedTuple):
    word: str
    pos: str
    frequency: int
    forms: list[str]
    described: bool  # if not, it only serves as a neighbour
    collocates: list[Collocate]
    uses: int


class Use(NamedTuple):
    id: str
    text: str
    start: int
    end: int
    document: str
    around: list[str]


class Sample(NamedTuple):
    words: list[Word]
    occurrences: pa.Table  # word by word
    sentences: pa.Table  # sorted by id

    def spans(self) -> Iterator[tuple[Word, slice]]:
        """Each word, and its rows."""
        first = 0
        for word in self.words:
            yield word, slice(first, first + word.uses)
            first += word.uses

    def uses(self, rows: slice) -> list[Use]:
        own = self.occurrences[rows].to_pydict()
        places = np.searchsorted(self.sentences["id"].to_numpy(), own["sentence_id"])
        found = self.sentences.take(places).to_pydict()
        columns = (own["name"], found["text"], own["start"], own["end"], found["document"])
        return list(map(Use, *columns, own["around"]))

    def forms(self, rows: slice) -> list[str]:
        return list(self.occurrences["form"][rows].to_pylist())

    def vectors(self, tokens: Sequence[Path]) -> Iterator[tuple[Word, slice, Matrix]]:
        """The same as `spans`, with the uses' vectors."""
        with TokenReader(tokens, [LAYER]) as reader:
            low = high = 0
            for word, rows in self.spans():
                if rows.stop > high:
                    low, high = rows.start, min(rows.stop + _ROWS_AT_ONCE, len(self.occurrences))
                    block = reader.read(low, high)
                yield word, rows, block[rows.start - low : rows.stop - low]


def write_sample(sample: Sample, folder: Path) -> None:
    owner = np.repeat(np.arange(len(sample.words)), [word.uses for word in sample.words])
    words = pa.table(list(zip(*sample.words, strict=True)), schema=_WORDS_SCHEMA)
    pq.write_table(words, folder / WORDS)
    columns = {"id": np.arange(len(owner))} | {x: words[x].take(owner) for x in ("word", "pos")}
    columns |= {name: sample.occurrences[name] for name in OCCURRENCE_SCHEMA.names}
    table.write_contexts(pa.table(columns), sample.sentences.to_batches(), folder)


def read_sample(folder: Path) -> Sample:
    words = [
        Word(**row | {"collocates": [Collocate(**x) for x in row["collocates"]]})
        for row in pq.read_table(folder / WORDS).to_pylist()
    ]
    occurrences = pq.read_table(folder / table.OCCURRENCES, columns=OCCURRENCE_SCHEMA.names)
    sentences = pq.read_table(folder / table.SENTENCES)
    return Sample(words, occurrences.combine_chunks(), sentences.combine_chunks())


def write_clusters(clusters: Labels, folder: Path) -> None:
    """For each use, its cluster within its word."""
    pq.write_table(pa.table({"cluster": clusters}), folder / _CLUSTERS)


def read_clusters(folder: Path) -> Labels:
    return np.asarray(pq.read_table(folder / _CLUSTERS)["cluster"])
