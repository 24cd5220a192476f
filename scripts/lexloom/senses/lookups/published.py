"""A finished run's `senses` folder. It is all that the entries of its words need."""

import os
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexloom.dictionary.opening import NONE
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.pairs import relations
from lexloom.published.branch import PublishedBranch
from lexloom.senses.drafting import tables
from lexloom.senses.drafting.edits import DEFAULT_FILE
from lexloom.senses.drafting.tables import Row
from lexloom.senses.sampling.spelling import Spellings


class PublishedSenses(PublishedBranch):
    def __init__(self, results: str | os.PathLike[str], method: str | None = None) -> None:
        super().__init__(results, "senses", "run of senses", "lexloom run senses")
        self.method = self.choose_method(method)
        self.facts = artifacts.read_meta(self.folder / self.method)
        self._entries, self._uses = (f"{self.method}/{x}" for x in (tables.ENTRIES, tables.USES))

    @property
    def language(self) -> str:
        return str(self.facts["language"])

    @property
    def has_dictionary(self) -> bool:
        return bool(self.facts["sample"].get("dictionary", NONE) != NONE)

    @cached_property
    def edits_file(self) -> Path:
        """Found late, as `diff` also reads copies that have left their project."""
        return self.project_file("senses.edits", DEFAULT_FILE)

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.column("forms"), self.language)

    def column(self, name: str, words: Collection[str] | None = None) -> dict[str, Any]:
        """One column of the entries, by word: of all, or of these."""
        table = self.table(self._entries, ["word", name])
        if words is not None:
            table = _of_words(table, words)
        return dict(zip(table["word"].to_pylist(), table[name].to_pylist(), strict=True))

    def entry(self, word: str) -> Row:
        return tables.migrated(self.rows_of(self._entries, word)[0])

    def entries(self, most: int | None = None) -> list[Row]:
        """In alphabetical order: all, or the commonest."""
        table = self.table(self._entries).sort_by([("frequency", "descending")])[:most]
        return self.with_relations([*map(tables.migrated, table.sort_by("word").to_pylist())])

    def uses(self, word: str) -> list[Row]:
        return self.rows_of(self._uses, word)

    def all_uses(self, columns: list[str] | None = None) -> list[Row]:
        return list(self.table(self._uses, columns).to_pylist())

    @cached_property
    def sense_counts(self) -> dict[str, int]:
        words, senses = self.table(self._entries, ["word", "senses.list.element.sense"])
        return dict(zip(words.to_pylist(), pc.list_value_length(senses).to_pylist(), strict=True))

    def with_relations(self, entries: list[Row]) -> list[Row]:
        """A thesaurus in the same results folder says more of neighbours that are just related."""
        typed = self._typed([entry["word"] for entry in entries])
        for entry in entries:
            for near in (x for sense in entry["senses"] for x in sense["neighbours"]):
                if near["relation"] == "related":
                    near["relation"] = typed.get((entry["word"], near["word"]), "related")
        return entries

    def _typed(self, words: list[str]) -> dict[tuple[str, str], str]:
        with suppress(LexloomError):
            run = PublishedBranch(self.folder.parent, "thesaurus", "thesaurus", "lexloom run")
            if run.meta["settings"]["language"] == self.language:
                name = f"{run.choose_method(None)}/{relations.FILE}"
                if len(words) == 1:
                    rows = run.rows_of(name, words[0])
                else:
                    table = _of_words(run.table(name, ["word", "neighbour", "relation"]), words)
                    rows = table.filter(pc.not_equal(table["relation"], "related")).to_pylist()
                return {(row["word"], row["neighbour"]): row["relation"] for row in rows}
        return {}


def public(entry: Row) -> Row:
    return {name: value for name, value in entry.items() if name != "forms"}


def _of_words(table: pa.Table, words: Collection[str]) -> pa.Table:
    return table.filter(pc.is_in(table["word"], pa.array(list(words), pa.string())))
