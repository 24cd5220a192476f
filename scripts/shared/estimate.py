"""Say how many tokens an encoding will read and how much disk it needs; refuse if that is short."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from tokenizers import Tokenizer
from tqdm import tqdm

from lexloom.cache import stage
from lexloom.contexts import table
from lexloom.encoder import hub
from lexloom.encoder.record import model_files
from lexloom.files.errors import LexloomError
from lexloom.terminal.progress import notice

SAMPLE = 1000
ID_BYTES = 16


def _lengths(model: Path, texts: list[str]) -> list[int]:
    if (file := model / "tokenizer.json").exists():  # which spares importing torch
        tokenizer = Tokenizer.from_file(str(file))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return list(map(len, tokenizer.encode_batch(texts)))
    from lexloom.encoder.loading import load_splitter

    splitter = load_splitter(model)
    return [len(splitter.prefix + ids + splitter.suffix) for ids, _ in splitter.split(texts)]


def main(
    out: Path,
    contexts: Path,
    model: Path,
    *,
    layers: Sequence[int],
    storage: str = "float32",
    side: int | None = None,
) -> stage.Facts:
    folder, _ = model_files(model)
    with pq.ParquetFile(contexts / table.SENTENCES) as file:
        sentences = file.metadata.num_rows
        # They are in order of their hashes, so the first are a fair sample.
        texts = next(file.iter_batches(SAMPLE, columns=["text"]))["text"].to_pylist()
    vectors = pq.read_metadata(contexts / table.OCCURRENCES).num_rows
    if side:
        texts = [" ".join(text.split()[: 2 * side + 1]) for text in texts]
    tokens = round((vectors if side else sentences) * np.mean(_lengths(folder, texts)))
    row = len(layers) * hub.width(hub.read_config(folder)) * np.dtype(storage).itemsize
    needed, free = vectors * (row + ID_BYTES), shutil.disk_usage(out).free
    size, room = (tqdm.format_sizeof(amount, "B") for amount in (needed, free))
    if needed > free:
        raise LexloomError(
            f"The token vectors need {size} of disk, and {room} is free. Make room, move 'output', "
            "set encoder.storage to float16, or lower contexts.max."
        )
    notice(
        f"To encode: about {tokens:,} tokens of {sentences:,} sentences, for {vectors:,} vectors. "
        f"Disk needed: {size} ({room} free)."
    )
    return {"tokens": tokens, "bytes": needed}


if __name__ == "__main__":
    stage.run(main)
