"""Runs each of Lexloom's GPU paths beside the CPU's, and times the encoder. It downloads nothing.

The models have the real shapes, with seeded weights and a vocabulary of made-up words. A path
passes if its results, less their mean, point where the CPU's do. The exit status says if all did.
"""

import argparse
import random
import sys
import tempfile
import traceback
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))  # it needs no install

import numpy as np
import torch
import transformers
from encoder_yardsticks import LAYER, careful_loop, matrix_products, needed_operations
from timing import describe_machine, race
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from lexloom.contexts.marking import Marked
from lexloom.encoder import loading
from lexloom.encoder.batches import make_windows
from lexloom.encoder.devices import claim_device
from lexloom.encoder.encoder import Encoder
from lexloom.encoder.engine import Engine
from lexloom.polar.tasks.classifier import Classifier
from lexloom.sense_space import weights
from lexloom.sense_space.engine import SenseEngine
from lexloom.sense_space.training.adapters import AdaptedModel
from lexloom.sense_space.training.objective import Tags, ToDefinitions
from lexloom.sense_space.training.trainer import Trainer
from lexloom.substitution.generation.fluency import Fluency
from lexloom.substitution.trained import training, word_ids
from lexloom.substitution.weighing.masked import MaskedModel
from lexloom.thesaurus.training.objective import ToSynonyms
from lexloom.thesaurus.vectors import paragram
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import WordVectors, unit

_SYLLABLES = ["".join(x) for x in product("bdfgklmnprstvz", "aeiou")]
_WORDS = ["".join(x) for x in product(_SYLLABLES, repeat=2)]
_SPECIAL = {"cls": "<s>", "pad": "<pad>", "sep": "</s>", "unk": "<unk>", "mask": "<mask>"}
_MODELS = {
    "bert": "BertForSequenceClassification",
    "mpnet": "MPNetModel",
    "roberta": "RobertaForMaskedLM",
    "t5": "T5EncoderModel",
    "gpt2": "GPT2LMHeadModel",
}
_LAYERS = [1, LAYER]
# The least cosine to the CPU's result. A step of Adam is little more than a gradient's sign.
_COMPUTED, _TRAINED = 0.99, 0.8


def make_models(folder: Path, width: int, depth: int) -> None:
    vocabulary = {x: n for n, x in enumerate([*_SPECIAL.values(), *_WORDS])}
    splitter = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    splitter.pre_tokenizer = pre_tokenizers.Whitespace()
    ends = [(x, vocabulary[x]) for x in ("<s>", "</s>")]
    splitter.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=ends)
    special = {f"{role}_token": x for role, x in (_SPECIAL | {"eos": "</s>"}).items()}
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=splitter, **special)
    shape = {"hidden_size": width, "num_hidden_layers": depth, "num_attention_heads": width // 64}
    for kind, name in _MODELS.items():
        torch.manual_seed(0)
        inner = {"d_ff" if kind == "t5" else "intermediate_size": 4 * width}
        config = transformers.AutoConfig.for_model(kind, pad_token_id=1, **shape, **inner)
        getattr(transformers, name)(config).save_pretrained(folder / kind)
        tokenizer.save_pretrained(folder / kind)


def made_up_uses(count: int) -> list[Marked]:
    draw, uses = random.Random(0), []
    for _ in range(count):
        words = draw.choices(_WORDS[:500], k=draw.randint(5, 40))
        start = draw.randrange(len(words)) * 5
        uses.append(Marked(" ".join(words), start, start + 4))
    return uses


def _learnt(trainer: Trainer) -> Any:
    adapters = (x.ravel() for name, x in trainer.tensors().items() if name.endswith(weights.UP))
    return [np.concatenate(list(adapters))]


class Paths:
    """Each method gives rows of numbers."""

    def __init__(self, folder: Path, device: torch.device, precision: str) -> None:
        self._folder, self._device, self._precision = folder, device, precision
        self._uses = made_up_uses(48)

    def encoder(self, kind: str) -> Any:
        engine = Engine(self._folder / kind, self._device, self._precision)
        return np.hstack(engine.start(engine.windows(self._uses), len(self._uses), _LAYERS)())

    def sense_training(self) -> Any:
        torch.manual_seed(0)
        model = loading.load_model(folder := self._folder / "roberta")
        adapted = AdaptedModel(model, _LAYERS, 1, 16, int8=False)
        windows = make_windows(self._uses, loading.load_splitter(folder))
        synsets = [n % 6 for n in range(len(self._uses))]
        tags = Tags(synsets, [list(range(6))] * len(synsets))
        objective = ToDefinitions(torch.randn(300, 300), windows, tags, epochs=2, seed=0)
        trainer = Trainer(adapted, objective, self._device)
        with patch("lexloom.sense_space.training.objective._DROPOUT", 0):  # devices draw otherwise
            trainer.fit(0.001)
        if not (file := self._folder / weights.FILE).exists():  # the CPU's, which run first
            weights.write_weights(weights.Base(str(folder), "", _LAYERS), trainer.tensors(), file)
        return _learnt(trainer)

    def synonym_training(self) -> Any:
        torch.manual_seed(0)
        model = loading.load_model(folder := self._folder / "mpnet")
        adapted = AdaptedModel(model, _LAYERS, 1, 16, int8=False)
        examples = [SimpleNamespace(word=x, text=Marked.alone(x)) for x in _WORDS[:1024]]
        of_word = {x: {x} for x in _WORDS}
        synonyms: Any = SimpleNamespace(of_word=of_word, draw=lambda *_: examples)
        objective = ToSynonyms(synonyms, loading.load_splitter(folder), len(_LAYERS), 4, 0)
        trainer = Trainer(adapted, objective, self._device)
        with patch("lexloom.thesaurus.training.objective._DROPOUT", 0):
            trainer.fit(0.001)
        return _learnt(trainer)

    def sense_space(self) -> Any:
        files = self._folder / weights.FILE, self._folder / "roberta"
        engine = SenseEngine(*files, self._device, self._precision)
        return engine.run(engine.windows(self._uses), len(self._uses))[0].cpu().numpy()

    def masked_model(self, by_engine: bool) -> Any:
        model = loading.load_with_head(folder := self._folder / "roberta", "AutoModelForMaskedLM")
        engine = Engine(folder, self._device, self._precision) if by_engine else None
        masked = MaskedModel(model.to(self._device), folder, 12, engine)
        return torch.stack(masked.expect(self._uses[:8], hint=True)).numpy()

    def fluency(self) -> Any:
        use, model = self._uses[0], Fluency(self._folder / "gpt2", self._device)
        return [model.changes(use, [use.replaced(word) for word in _WORDS[:20]]).ravel()]

    def classifier(self) -> Any:
        model = Classifier(self._folder / "bert", self._device)
        width = transformers.AutoConfig.from_pretrained(self._folder / "bert").hidden_size
        decisions = (model.decide(x.text, np.zeros(width, np.float32)) for x in self._uses[:4])
        return [np.concatenate([x.vector, x.gradient]) for x in decisions]

    def context2vec(self) -> Any:
        (folder := self._folder / "text").mkdir(exist_ok=True)
        word_ids.write_text(lambda: (use.text for use in self._uses), 1, folder)
        text = word_ids.Text(folder), word_ids.Words(folder), self._device, folder / "none", ""
        fixed = {
            "size": 64,
            "batch": 1000,
            "negatives": 10,
            "rate": 0.003,
            "decay": True,
            "seed": 0,
        }
        trained = (training.train(*text, epochs=epochs, **fixed) for epochs in (0, 1))
        before, after = (torch.cat([x.detach().flatten() for x in y.parameters()]) for y in trained)
        return [(after - before).cpu().numpy()]

    def paragram(self) -> Any:
        lots = np.random.default_rng(0)
        start = torch.from_numpy(unit(lots.normal(size=(1000, 768)).astype(np.float32)))
        pairs = [first + paragram.star(10) for first in range(0, len(start), 10)]
        settings = paragram.Paragram(0.8, 1e-9, 50, 5, 0.01, 0.1, True)
        return (paragram.train(start.to(self._device), pairs, settings, lots).cpu() - start).numpy()

    def neighbours(self) -> Any:
        matrix = np.random.default_rng(0).normal(size=(len(_WORDS), 768)).astype(np.float32)
        found = nearest(WordVectors(_WORDS, matrix), 100, hubness=10, device=self._device)
        rows = np.zeros((len(_WORDS),) * 2, np.float32)
        np.put_along_axis(rows, found.neighbours, found.scores, 1)
        return rows


_CHECKS: dict[str, tuple[Callable[[Paths], Any], float]] = {
    **{f"encoder, {x}": (partial(Paths.encoder, kind=x), _COMPUTED) for x in _MODELS},
    "training a sense space": (Paths.sense_training, _TRAINED),
    "training on synonyms": (Paths.synonym_training, _TRAINED),
    "the sense space": (Paths.sense_space, _COMPUTED),
    "a masked model": (partial(Paths.masked_model, by_engine=False), _COMPUTED),
    "the same, packed": (partial(Paths.masked_model, by_engine=True), _COMPUTED),
    "fluency": (Paths.fluency, _COMPUTED),
    "a classifier's gradients": (Paths.classifier, _COMPUTED),
    "training context2vec": (Paths.context2vec, _TRAINED),
    "PARAGRAM": (Paths.paragram, _COMPUTED),
    "neighbours": (Paths.neighbours, 0.97),  # a tie may swap the last of the hundred
}


def agreement(expected: Any, found: Any) -> float:
    """Random models give all inputs much the same vector, so the mean must go first."""
    mean = np.mean(expected, 0) if len(expected) > 1 else 0
    return float((unit(np.asarray(expected) - mean) * unit(np.asarray(found) - mean)).sum(1).min())


def check(reference: Paths, tried: Paths) -> bool:
    passed = True
    for name, (path, least) in _CHECKS.items():
        try:
            cosine = agreement(path(reference), path(tried))
        except Exception:  # the other paths are still worth trying
            traceback.print_exc()
            cosine = float("nan")
        print(f"{name:26} lowest cosine {cosine:.4f}  {'ok' if cosine >= least else 'FAILED'}")
        passed &= cosine >= least
    return passed


def time_encoder(folder: Path, device: torch.device, precision: str, count: int) -> None:
    ours, uses = Encoder(folder, device=str(device), precision=precision), made_up_uses(count)
    dtype = getattr(torch, ours._engine.precision)
    operations, products = matrix_products(device, dtype)
    loop = careful_loop(str(folder), device, dtype)
    runners = {"ours": partial(ours.embed, uses, [LAYER]), "loop": partial(loop, uses)}
    seconds = race(runners | products, 3)
    limit = max(operations / seconds[name] for name in products)
    reached = needed_operations(ours, uses) / seconds["ours"]
    rate = count / seconds["ours"]
    print(f"In {ours._engine.precision}, the encoder reads {rate:,.0f} uses a second:")
    print(f"{seconds['loop'] / seconds['ours']:.2f} times as fast as a careful transformers loop,")
    print(f"and {reached / limit:.0%} of the matrix rate of {limit / 1e12:.2f} TFLOP/s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="auto", help="cpu tries the check itself")
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--width", type=int, default=768, help="of the models")
    parser.add_argument("--depth", type=int, default=12)
    parser.add_argument("--uses", type=int, default=40_000, help="to time; 0 times nothing")
    options = parser.parse_args()
    if (device := claim_device(options.device)).type == "cpu" and options.device != "cpu":
        sys.exit("There is no GPU here that torch can use.")
    print(torch.cuda.get_device_name() if device.type == "cuda" else describe_machine())
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as name:
        make_models(folder := Path(name), options.width, options.depth)
        reference = Paths(folder, torch.device("cpu"), "float32")
        passed = check(reference, Paths(folder, device, options.precision))
        if options.uses:
            time_encoder(folder / "bert", device, options.precision, options.uses)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
