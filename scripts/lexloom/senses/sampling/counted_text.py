"""The counted corpus as one stream of tokens, in which any word or term can be found."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexloom.lexicon.parts_of_speech import CONTENT, NAME, TERM, UNKNOWN
from lexloom.vocabulary import tokens
from lexloom.vocabulary.numbered import NumberedText
from lexloom.vocabulary.table import Entry

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Hits(NamedTuple):
    """Occurrences in one part of the corpus."""

    words: Numbers  # indexes into the entries that were asked for
    first: Numbers  # tokens
    last: Numbers


class Shard:
    def __init__(self, folder: Path) -> None:
        self.text = NumberedText(folder)
        self.table = table = self.text.table
        self.counts = np.zeros(len(table), np.int64)
        for part in self.text.parts():
            self.counts += np.bincount(part.readings, minlength=len(table))
        self.sizes = pc.utf8_length(table["form"]).to_numpy().astype(np.int64)
        self.lower = {name: pc.utf8_lower(table[name]) for name in ("lemma", "form")}
        self.lemmas: Numbers = np.empty(0, np.int64)  # each reading's number in the whole corpus


class CountedText:
    def __init__(self, counts: Sequence[Path]) -> None:
        self.shards = list(map(Shard, counts))
        lemmas = pc.unique(pa.chunked_array(x.table["lemma"].combine_chunks() for x in self.shards))
        self.lemmas: NDArray[np.object_] = lemmas.to_numpy(zero_copy_only=False)
        self.frequencies = np.zeros(len(self.lemmas), np.int64)
        self.tokens = sum(int(shard.counts.sum()) for shard in self.shards)
        for shard in self.shards:
            shard.lemmas = pc.index_in(shard.table["lemma"], lemmas).to_numpy().astype(np.int64)
            np.add.at(self.frequencies, shard.lemmas, shard.counts)

    def entry(self, typed: str, fewest: int) -> Entry | None:
        """For a word outside the vocabulary: its lemma's readings, or else its form's lemma's.

        Names count only if the word was typed as one, or has fewer than `fewest` other uses.
        """
        found = self._readings(typed, "lemma")
        if all(x["pos"] == NAME for x in found) and (by_form := self._readings(typed, "form")):
            found = self._readings(max(by_form, key=lambda x: x["count"])["lemma"], "lemma")
        if not found:
            is_term = len(tokens.split(typed)) > 3
            return Entry(typed, TERM, 0, 0, [], [], True) if is_term else None
        # Where capitals tell lemmas apart, as in German, the typed one is meant.
        meant = max(found, key=lambda x: (x["lemma"] == typed, x["count"]))["lemma"]
        found = [x for x in found if x["lemma"] == meant]
        common = [x for x in found if x["pos"] != NAME]
        if typed.islower() and sum(x["count"] for x in common) >= fewest:
            found = common
        usual = max(found, key=lambda x: (x["pos"] in CONTENT, x["count"]))
        word = usual["form"] if usual["pos"] == NAME else meant
        forms = sorted({x["form"].lower() for x in found})
        pos, uses = usual["pos"] if usual["pos"] in CONTENT else UNKNOWN, {x["pos"] for x in found}
        return Entry(word, pos, 0, 0, forms, sorted(uses), True, lemma=meant)

    def _readings(self, word: str, column: str) -> list[dict[str, Any]]:
        lower = pc.utf8_lower(word)
        tables = (
            x.table.append_column("count", [x.counts]).filter(pc.equal(x.lower[column], lower))
            for x in self.shards
        )
        summed = pa.concat_tables(tables).group_by(["lemma", "pos", "form"], use_threads=False)
        # A shard may list unused readings, and in any order.
        rows = sorted(summed.aggregate([("count", "sum")]).to_pylist(), key=lambda x: [*x.values()])
        return [row | {"count": row["count_sum"]} for row in rows if row["count_sum"]]
