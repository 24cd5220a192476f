"""A finished run's `thesaurus` folder. It is all that look-ups, exports and the report read."""

import os
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.pairs import relations
from lexloom.published.branch import PublishedBranch

LEFT_OUT, FILES, VECTORS = "left-out.tsv", "corpus-files.json", "vectors.txt"
ENCODER = "encoder.safetensors"
TRAININGS = ("train_encoder", "train_relations")  # the stages whose weights are published
_STRINGS = pa.list_(pa.string())
_EXAMPLE = {"text": pa.string(), "start": pa.int32(), "end": pa.int32(), "document": pa.string()}
WORDS_SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "pos": pa.string(),
        "frequency": pa.int64(),
        "sentences": pa.int64(),
        "forms": _STRINGS,
        "synonyms": _STRINGS,
        "antonyms": _STRINGS,
        "variants": pa.map_(pa.string(), pa.string()),
        "examples": pa.list_(pa.struct(_EXAMPLE)),
    }
)


class Published(PublishedBranch):
    """The folder, and one of its methods: by default `best`."""

    def __init__(self, results: str | os.PathLike[str], method: str | None = None) -> None:
        super().__init__(results, "thesaurus", "thesaurus", "lexloom run")
        self.method = self.choose_method(method)
        self.method_meta = artifacts.read_meta(self.folder / self.method)
        self.with_relations = [x for x in self.methods if self.holds(f"{x}/{relations.FILE}")]
        self.has_relations = self.method in self.with_relations
        self.relations_notice: str | None = self.method_meta.get("relations_notice")

    @cached_property
    def frequency(self) -> dict[str, int]:
        return self.column("frequency")

    def neighbours(self) -> pa.Table:
        """Each word's list, with the relations beside it if the method has them."""
        table = self.table(f"{self.method}/neighbours.parquet")
        if not self.has_relations:
            return table
        typed = self.table(f"{self.method}/{relations.FILE}", relations.SCHEMA.names[2:5])
        return pa.table(table.columns + typed.columns, table.column_names + typed.column_names)

    def relations(self, where: pc.Expression) -> list[relations.Related]:
        table = self.table(f"{self.method}/{relations.FILE}", relations.SCHEMA.names).filter(where)
        return list(map(relations.Related, *(column.to_pylist() for column in table)))

    def need_relations(self, what: str) -> None:
        if not self.has_relations:
            others = ", ".join(self.with_relations)
            mend = f"Choose from: {others}." if others else "Run again with the method 'best'."
            raise LexloomError(
                f"{what} needs a method with relations, and '{self.method}' has none. {mend}"
            )

    def word2vec(self) -> str:
        if not self.holds(name := f"{self.method}/{VECTORS}"):
            raise LexloomError(f"'{self.method}' has no vectors. Choose another with --method.")
        text = self.text(name)  # the first release recorded no sizes, so its header must tell
        if not (text.endswith("\n") and text.startswith(f"{text.count(chr(10)) - 1} ")):
            raise self.damaged(name)
        return text
