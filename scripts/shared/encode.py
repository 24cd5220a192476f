"""Encode one shard of the sampled sentences into token vectors."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.cache import stage
from lexloom.encoder.devices import claim_device, device_kind
from lexloom.encoder.markers import Marking
from lexloom.encoder.precision import resolve_precision
from lexloom.encoder.record import model_files
from lexloom.encoder.shards import Shard, encode_shard
from lexloom.sense_space.weights import shipped_file

if TYPE_CHECKING:
    from lexloom.encoder.engine import Engine


def main(
    out: Path,
    contexts: Path,
    model: Path,
    estimate: Path | None = None,  # not read: its job has checked that the disk has room
    trained: Path | None = None,
    *,
    layers: Sequence[int],
    weights: str | None = None,  # of a space; its one vector is stored as the one layer
    shipped: str | None = None,
    side: int | None = None,
    precision: str = "auto",
    storage: str = "float32",
    marking: tuple[str, int] | None = None,
    device: str = "auto",
    shard: int = 0,
    shards: int = 1,
    reusable: Sequence[Path] = (),
) -> stage.Facts:
    folder, revision = model_files(model)
    precision = resolve_precision(precision, device_kind(device))
    space = shipped_file(shipped) if shipped else weights
    if trained:
        (space,) = trained.glob("*.safetensors")

    def load_engine() -> "Engine":
        from lexloom.encoder.engine import Engine
        from lexloom.encoder.marked_engine import MarkedEngine
        from lexloom.sense_space.engine import SenseEngine

        arguments = folder, claim_device(device), precision
        if space:
            return SenseEngine(Path(space), *arguments)
        return MarkedEngine(Marking(*marking), *arguments) if marking else Engine(*arguments)

    facts = {"model_revision": revision, "precision": precision}
    occurrences = Shard(contexts, shard, shards, side)
    return encode_shard(load_engine, facts, reusable, occurrences, out, layers, storage)


if __name__ == "__main__":
    stage.run(main)
