"""Encode one shard of the uses into the sense space."""

from pathlib import Path

from lexloom.encoder.devices import claim_device
from lexloom.encoder.record import model_files
from lexloom.encoder.shards import encode_shard
from lexloom.sense_space.engine import SenseEngine
from lexloom.sense_space.weights import FILE, LAYER, shipped
from lexloom.workflow import stage


def main(
    out: Path,
    contexts: Path,
    model: Path,
    trained: Path | None = None,
    *,
    weights: str | None = None,
    language: str = "en",
    precision: str = "auto",
    device: str = "auto",
    shard: int = 0,
    shards: int = 1,
) -> stage.Facts:
    file = trained / FILE if trained else Path(weights) if weights else shipped(language)
    folder, revision = model_files(model)
    engine = SenseEngine(file, folder, claim_device(device), precision)
    tokens = encode_shard(engine, contexts, out, [LAYER], "float16", shard, shards)
    return {"model_revision": revision, "precision": engine.precision, "tokens": tokens}


if __name__ == "__main__":
    stage.run(main)
