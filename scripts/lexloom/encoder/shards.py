"""Encoding one shard of an occurrence table, a run at a time.

While the model works on a run, one thread tokenises the next and another stores the last.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray

from lexloom.contexts import table
from lexloom.encoder.batches import Window
from lexloom.encoder.engine import Engine
from lexloom.encoder.store import TokenWriter
from lexloom.files.hashes import id_range
from lexloom.files.parquet import read_range
from lexloom.terminal.progress import bar, notice

_RUN_BYTES = 128_000_000


class _Run(NamedTuple):
    ids: NDArray[np.int64]
    windows: list[Window]


def encode_shard(
    engine: Engine,
    contexts: Path,
    out: Path,
    layers: Sequence[int],
    storage: str,
    shard: int,
    shards: int,
) -> int:
    """Write the shard's token vectors. Returns the number of tokens that the model read."""
    bounds = id_range(shard, shards)
    occurrences = read_range([contexts / table.OCCURRENCES], "sentence_id", *bounds)
    sentences = read_range([contexts / table.SENTENCES], "id", *bounds)
    rows = _RUN_BYTES // (4 * engine.vector_width * len(layers))
    runs = _runs(engine, occurrences.sort_by("sentence_id"), sentences, rows)
    tokens = 0
    with (
        TokenWriter(out, len(occurrences), layers, engine.vector_width, storage) as writer,
        ThreadPoolExecutor(1) as ahead,
        ThreadPoolExecutor(1) as behind,
        bar(f"Encoding {shard + 1} of {shards}", len(occurrences), "words") as progress,
    ):
        coming = ahead.submit(next, runs, None)
        stored: Future[None] = behind.submit(lambda: None)
        while run := coming.result():
            coming = ahead.submit(next, runs, None)
            copy = _start_copy(engine.run(run.windows, len(run.ids), layers, progress.update))
            stored.result()
            stored = behind.submit(lambda ids, copy: writer.add_run(ids, copy()), run.ids, copy)
            tokens += sum(len(window.ids) for window in run.windows)
        stored.result()
    return tokens


def _runs(engine: Engine, occurrences: pa.Table, sentences: pa.Table, rows: int) -> Iterator[_Run]:
    sentence_ids, known = occurrences["sentence_id"].to_numpy(), sentences["id"].to_numpy()
    first = 0
    while first < len(occurrences):
        # A run ends between sentences, so that none is encoded twice.
        last_id = sentence_ids[min(first + rows, len(occurrences)) - 1]
        last = int(np.searchsorted(sentence_ids, last_id, side="right"))
        part = occurrences[first:last].sort_by("id")
        texts = sentences["text"].take(np.searchsorted(known, part["sentence_id"].to_numpy()))
        columns = (column.to_pylist() for column in (texts, part["start"], part["end"]))
        spans = list(zip(*columns, strict=True))
        unreadable: list[int] = []
        windows = engine.windows(spans, unreadable)
        if unreadable:
            words = ", ".join(sorted({ascii(part["word"][n].as_py()) for n in unreadable}))
            notice(f"The model cannot read {words}: {len(unreadable)} occurrences count as zero.")
        yield _Run(part["id"].to_numpy(), windows)
        first = last


def _start_copy(vectors: torch.Tensor) -> Callable[[], NDArray[np.float32]]:
    """Start moving vectors to main memory; the returned function waits for them."""
    if not vectors.is_cuda:
        return vectors.cpu().numpy
    stream = torch.cuda.Stream(vectors.device)  # type: ignore[no-untyped-call]
    stream.wait_stream(torch.cuda.current_stream(vectors.device))
    host = torch.empty(vectors.shape, pin_memory=True)
    with torch.cuda.stream(stream):
        host.copy_(vectors, non_blocking=True)
    vectors.record_stream(stream)

    def finish() -> NDArray[np.float32]:
        stream.synchronize()
        return host.numpy()

    return finish
