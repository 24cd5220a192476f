"""The lemmas that were chosen for a corpus's forms, on disk."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.lexicon.parts_of_speech import Word

FILE = "lemmas.parquet"
_SCHEMA = pa.schema(
    {"form": pa.string(), "free": pa.bool_(), "lemma": pa.string(), "pos": pa.string()}
)

LemmaTable = dict[tuple[str, bool], Word]  # by form, and whether its capitals are free


def write_lemmas(rows: Iterable[tuple[str, bool, Word]], folder: Path) -> None:
    columns = list(zip(*sorted((form, free, *word) for form, free, word in rows), strict=True))
    pq.write_table(pa.table(columns or [()] * len(_SCHEMA), schema=_SCHEMA), folder / FILE)


def read_lemmas(folder: Path) -> LemmaTable:
    rows = zip(*(x.to_pylist() for x in pq.read_table(folder / FILE)), strict=True)
    return {(form, free): Word(lemma, pos) for form, free, lemma, pos in rows}
