"""Encode one shard of the sampled sentences into token vectors."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lexloom.encoder.devices import claim_device
from lexloom.encoder.engine import Engine
from lexloom.encoder.marked_engine import MarkedEngine
from lexloom.encoder.markers import Marking
from lexloom.encoder.record import model_files
from lexloom.encoder.shards import encode_shard
from lexloom.workflow import stage


def main(
    out: Path,
    contexts: Path,
    model: Path,
    estimate: Path | None = None,  # not read: its job has checked that the disk has room
    *,
    layers: Sequence[int],
    precision: str = "auto",
    storage: str = "float32",
    marking: tuple[str, int] | None = None,
    device: str = "auto",
    shard: int = 0,
    shards: int = 1,
) -> stage.Facts:
    folder, revision = model_files(model)
    make = partial(MarkedEngine, Marking(*marking)) if marking else Engine
    engine = make(folder, claim_device(device), precision)
    tokens = encode_shard(engine, contexts, out, layers, storage, shard, shards)
    return {"model_revision": revision, "precision": engine.precision, "tokens": tokens}


if __name__ == "__main__":
    stage.run(main)
