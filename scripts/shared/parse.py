"""Add dependency parses to a share of one shard's sentences."""

from functools import cache
from pathlib import Path

import pyarrow.parquet as pq

from lexloom.corpus import store
from lexloom.corpus.tagging import Tagger
from lexloom.terminal.progress import bar
from lexloom.workflow import stage

_LOTS = 10_000


def main(out: Path, sentences: Path, *, pipeline: str | None, share: float = 1) -> None:
    """Sentences that came with a parse and tags keep them, and need no spaCy."""
    parser = cache(lambda: Tagger(str(pipeline), parse=True))
    with (
        pq.ParquetWriter(out / store.FILE, store.SCHEMA, compression="zstd") as writer,
        bar("Parsing", store.count_sentences([sentences]), "sentences") as progress,
    ):
        for whole in store.batches([sentences]):
            batch = whole.filter(whole["id"].to_numpy() % _LOTS < share * _LOTS)
            parses = list(
                zip(store.as_tags(batch["tags"]), batch["heads"].to_pylist(), strict=True)
            )
            rows = [
                n
                for n, (tags, heads) in enumerate(parses)
                if not (tags and heads and tags[0][3] != "_")
            ]
            if pipeline and rows:
                found = parser().tag(batch["text"].take(rows).to_pylist())
                for row, parse in zip(rows, found, strict=True):
                    parses[row] = parse
            writer.write_batch(store.with_tags(batch, parses))
            progress.update(len(whole))


if __name__ == "__main__":
    stage.run(main)
