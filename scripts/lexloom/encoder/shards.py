"""Encoding one shard of an occurrence table, a run at a time. Known vectors are only copied.

While the model works on a run, one thread tokenises the next and another stores the last.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexloom.contexts import table
from lexloom.contexts.marking import Marked
from lexloom.encoder.known import KnownVectors
from lexloom.encoder.store import TokenWriter
from lexloom.files import artifacts
from lexloom.files.hashes import id_range, text_id
from lexloom.files.parquet import read_range
from lexloom.terminal.progress import bar, notice

if TYPE_CHECKING:  # a shard whose vectors are all known imports no torch
    from lexloom.encoder.batches import Window
    from lexloom.encoder.engine import Engine

_RUN_BYTES = 128_000_000
Rows = NDArray[np.int64]  # of the shard, in order of id


class Shard:
    """Its occurrences, sentence by sentence."""

    def __init__(self, contexts: Path, shard: int, shards: int, side: int | None) -> None:
        """With a `side`, only so many words on each side of a span are read."""
        self.name, self._side = f"{shard + 1} of {shards}", side
        bounds = id_range(shard, shards)
        found = read_range([contexts / table.OCCURRENCES], "sentence_id", *bounds)
        self._table = found.sort_by("sentence_id").combine_chunks()
        sentences = read_range([contexts / table.SENTENCES], "id", *bounds)
        self._texts: pa.Array = sentences["text"].combine_chunks()
        self.ids, owners, starts, ends = (
            self._table[name].to_numpy() for name in ("id", "sentence_id", "start", "end")
        )
        self._sentence = np.searchsorted(sentences["id"].to_numpy(), owners)
        hashes = np.fromiter(map(text_id, self._texts.to_pylist()), np.int64)
        # A span has the same key in any table.
        self.keys = hashes[self._sentence] ^ (starts.astype(np.int64) << 31 | ends)

    def runs(self, size: int) -> Iterator[Rows]:
        first = 0
        while first < len(self.ids):
            # A run ends between sentences, so that none is encoded twice.
            last_sentence = self._sentence[min(first + size, len(self.ids)) - 1]
            last = int(np.searchsorted(self._sentence, last_sentence, side="right"))
            yield first + np.argsort(self.ids[first:last])
            first = last

    def windows(self, engine: "Engine", rows: Rows) -> list["Window"]:
        part, unreadable = self._table.take(rows), list[int]()
        columns = (self._texts.take(self._sentence[rows]), part["start"], part["end"])
        found = zip(*(column.to_pylist() for column in columns), strict=True)
        spans = [(x if b - a == len(x) else _calm(x), a, b) for x, a, b in found]
        if self._side:
            spans = [Marked(*span).near(self._side) for span in spans]
        if engine.splitter.reads_spaces:  # a word alone gets the pieces that it has in a sentence
            spans = [(f" {x}", 1, b + 1) if b - a == len(x) else (x, a, b) for x, a, b in spans]
        windows = engine.windows(spans, unreadable)
        if unreadable:
            words = ", ".join(sorted({ascii(part["word"][n].as_py()) for n in unreadable}))
            notice(f"The model cannot read {words}: {len(unreadable)} occurrences count as zero.")
        return windows


def _calm(sentence: str) -> str:
    """A cased model cuts words in capitals into letters. The length must stay, for the spans."""
    lower = sentence[0] + sentence[1:].lower() if sentence.isupper() else sentence
    return lower if len(lower) == len(sentence) else sentence


def encode_shard(
    load_engine: Callable[[], "Engine"],
    facts: dict[str, Any],
    reusable: Sequence[Path],
    occurrences: Shard,
    out: Path,
    layers: Sequence[int],
    storage: str,
) -> dict[str, Any]:
    """Write the shard's token vectors, taking what it can from folders with the same `facts`."""
    alike = (x for x in reusable if facts.items() <= artifacts.read_meta(x).items())
    known = KnownVectors(alike, occurrences.keys, layers, storage)
    missing, tokens = int(known.is_missing.sum()), 0
    engine = load_engine() if missing or not known.width else None
    width = engine.vector_width if engine else known.width
    if reused := len(occurrences.ids) - missing:
        notice(f"Encoded before: {reused:,} of {len(occurrences.ids):,} vectors.")

    def prepare(rows: Rows) -> tuple[Rows, list["Window"]]:
        return rows, occurrences.windows(engine, rows[known.is_missing[rows]]) if engine else []

    def store(rows: Rows, fresh: Callable[[], NDArray[np.float32]] | None) -> None:
        vectors = np.empty((len(layers), len(rows), width), np.float32)
        known.fill(rows, vectors)
        if fresh:
            vectors[:, known.is_missing[rows]] = fresh()
        writer.add_run(occurrences.ids[rows], vectors, occurrences.keys[rows])

    runs = map(prepare, occurrences.runs(_RUN_BYTES // (4 * width * len(layers))))
    with (
        TokenWriter(out, len(occurrences.ids), layers, width, storage) as writer,
        ThreadPoolExecutor(1) as ahead,
        ThreadPoolExecutor(1) as behind,
        bar(f"Encoding {occurrences.name}", missing, "words") as progress,
    ):
        coming = ahead.submit(next, runs, None)
        stored: Future[None] = behind.submit(lambda: None)
        while run := coming.result():
            coming = ahead.submit(next, runs, None)
            rows, windows = run
            spans = int(known.is_missing[rows].sum())
            fresh = engine.start(windows, spans, layers, progress.update) if engine else None
            stored.result()
            stored = behind.submit(store, rows, fresh)
            tokens += sum(len(window.ids) for window in windows)
        stored.result()
    return facts | {"tokens": tokens, "reused": reused}
