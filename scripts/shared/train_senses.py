"""Train a sense space: adapters in a base model's upper layers, and a head."""

from pathlib import Path

import pyarrow.parquet as pq
import torch

from lexloom.cache import stage
from lexloom.encoder.batches import make_windows
from lexloom.encoder.devices import claim_device
from lexloom.encoder.store import TokenReader
from lexloom.files import artifacts
from lexloom.sense_space import weights
from lexloom.sense_space.engine import LONGEST_WINDOW
from lexloom.sense_space.training import examples, held_out
from lexloom.sense_space.training.adapters import adapt
from lexloom.sense_space.training.objective import Tags, ToDefinitions, describe_synsets
from lexloom.sense_space.training.trainer import Trainer


def _synsets(tagged: Path, definitions: list[Path]) -> torch.Tensor:
    table = pq.read_table(tagged / examples.SYNSETS).to_pydict()
    layers = artifacts.read_meta(definitions[0])["settings"]["layers"]
    with TokenReader(definitions, layers) as reader:
        vectors = torch.from_numpy(reader.read(0, len(table["linked"])))
    return describe_synsets(vectors, table["linked"], table["category"])


def main(
    out: Path,
    tagged: Path,
    definitions: list[Path],
    model: Path,
    *,
    layers: list[int],
    first_layer: int = 5,
    rank: int = 16,
    epochs: int = 1,
    rate: float = 0.001,
    precision: str = "auto",
    seed: int = 0,
    device: str = "auto",
) -> stage.Facts:
    torch.manual_seed(seed)
    base, adapted, splitter = adapt(model, layers, first_layer, rank, int8=precision == "int8")
    uses = pq.read_table(tagged / examples.USES).to_pydict()
    splitter.max_length = min(splitter.max_length, LONGEST_WINDOW)
    spans = list(zip(uses["text"], uses["start"], uses["end"], strict=True))
    is_held = [held_out.is_held_out(lemma) for lemma in uses["lemma"]]
    learnt = [n for n, held in enumerate(is_held) if not (held and uses["semcor"][n])]
    tags = Tags([uses["synset"][n] for n in learnt], [uses["senses"][n] for n in learnt])
    windows = make_windows([spans[n] for n in learnt], splitter, [])
    objective = ToDefinitions(_synsets(tagged, definitions), windows, tags, epochs, seed)
    trainer = Trainer(adapted, objective, claim_device(device))
    tokens = trainer.fit(rate)
    weights.write_weights(base, trainer.tensors(), out / weights.FILE)

    unseen, auc = sorted(set(range(len(spans))).difference(learnt)), None
    if scored := held_out.some_uses(uses["senses"], unseen):
        vectors = trainer.embed(make_windows([spans[n] for n in scored], splitter))
        auc = held_out.pair_auc(vectors, [uses["synset"][n] for n in scored])
    return {"published": {"training": {"uses": len(learnt), "tokens": tokens, "held_out_auc": auc}}}


if __name__ == "__main__":
    stage.run(main)
