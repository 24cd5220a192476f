"""Add a spaCy pipeline's lemmas and parts of speech to one shard of sentences."""

from pathlib import Path

import pyarrow.parquet as pq

from lexloom.corpus import store
from lexloom.corpus.tagging import Tagger
from lexloom.terminal.progress import bar
from lexloom.workflow import stage


def main(out: Path, sentences: Path, *, pipeline: str) -> None:
    tagger = Tagger(pipeline)
    with (
        pq.ParquetWriter(out / store.FILE, store.SCHEMA, compression="zstd") as writer,
        bar("Tagging", store.count_sentences([sentences]), "sentences") as progress,
    ):
        for batch in store.batches([sentences]):
            found = tagger.tag(batch["text"].to_pylist())
            writer.write_batch(store.with_tags(batch, list(found)))
            progress.update(len(batch))


if __name__ == "__main__":
    stage.run(main)
