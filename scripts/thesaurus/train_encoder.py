"""Train an encoder on WordNet's synonyms, alone and in the uses of SemCor and WordNet."""

from pathlib import Path

import torch

from lexloom.cache import stage
from lexloom.encoder.devices import claim_device
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import stored
from lexloom.sense_space import weights
from lexloom.sense_space.training.adapters import adapt
from lexloom.sense_space.training.examples import all_synsets, in_examples, in_semcor
from lexloom.sense_space.training.trainer import Trainer
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.published import ENCODER
from lexloom.thesaurus.training.objective import ToSynonyms
from lexloom.thesaurus.training.synonyms import Synonyms
from lexloom.thesaurus.training.words import learnable_words
from lexloom.vocabulary.scanning import excluded_words

# Of what the adapters have learnt. With all of it, the model forgets much of the other words.
_KEPT = 0.55


def main(
    out: Path,
    wordnet: Path,
    model: Path,
    *,
    layers: list[int],
    semcor: str | None = None,
    exclude: str | None = None,
    side: int = 3,
    rank: int = 16,
    batches: int = 350,
    rate: float = 0.0015,
    precision: str = "auto",
    seed: int = 0,
    device: str = "auto",
) -> stage.Facts:
    torch.manual_seed(seed)
    base, adapted, splitter = adapt(model, layers, 1, rank, int8=precision == "int8")
    synsets = all_synsets(reader := Reader(stored(wordnet)))
    uses = list(in_examples(reader, synsets))
    if semcor:
        uses += in_semcor(Path(semcor).expanduser(), synsets)
    excluded = excluded_words(exclude)
    # The relations are trained on the tuned words, which must be new to the encoder.
    words = {word for word in learnable_words(wordnet, excluded) if not is_for_tuning(word)}
    synonyms = Synonyms(synsets, words, uses, side, excluded)
    objective = ToSynonyms(synonyms, splitter, len(layers), batches, seed)
    trainer = Trainer(adapted, objective, claim_device(device))
    tokens = trainer.fit(rate)
    learnt = {x: y * _KEPT if x.endswith(weights.UP) else y for x, y in trainer.tensors().items()}
    weights.write_weights(base, learnt, out / ENCODER)
    return {"published": {"training": {"words": len(synonyms.of_word), "tokens": tokens}}}


if __name__ == "__main__":
    stage.run(main)
