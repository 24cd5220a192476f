"""Whether each of two words implies the other, by a model of natural language inference.

Siblings and opposites share their contexts, so their vectors are close. This model reads both words
at once, and has learnt that "It is morning" contradicts "It is afternoon".
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional

from lexloom.encoder.batches import Window
from lexloom.encoder.engine import Engine
from lexloom.vectors.table import Matrix

_FRAME = "It is {}."  # it suits every part of speech
_REMEMBERED = ".entailment.json"
_LONGEST = 200  # pieces of one sentence


def entailment_odds(folder: Path, pairs: Sequence[Sequence[str]]) -> Matrix:
    """Pairs × 2: the log-odds in each direction. The model is one of RoBERTa's family."""
    engine = Engine(folder, torch.device("cpu"), "int8")  # everywhere, so that all machines agree
    words = list({word for pair in pairs for word in pair})
    split = engine.splitter.split([_FRAME.format(word) for word in words])
    pieces = {word: found.ids[:_LONGEST] for word, found in zip(words, split, strict=True)}
    start, end = engine.splitter.prefix, engine.splitter.suffix
    directed = (way for pair in pairs for way in (pair, pair[::-1]))
    windows = [
        Window(start + pieces[premise] + end + end + pieces[hypothesis] + end, [(number, [0])])
        for number, (premise, hypothesis) in enumerate(directed)
    ]
    windows.sort(key=lambda window: -len(window.ids))
    states = torch.from_numpy(engine.start(windows, len(windows), [-1])()[0]).double()
    weights = load_file(folder / "model.safetensors")
    dense, output = (
        [weights[f"classifier.{layer}.{part}"].double() for part in ("weight", "bias")]
        for layer in ("dense", "out_proj")
    )
    chances = functional.linear(functional.linear(states, *dense).tanh(), *output).softmax(1)
    entailed = chances[:, engine.config["label2id"]["entailment"]]
    return entailed.logit(1e-6).view(-1, 2).float().numpy()


def remembered_odds(
    folder: Path, pairs: Sequence[Sequence[str]], earlier: Iterable[Path], out: Path
) -> Matrix:
    """The same, but the model reads only the pairs that no `earlier` job has."""
    known: dict[str, list[float]] = {}
    for job in earlier:
        known |= json.loads((job / _REMEMBERED).read_bytes())
    keys = ["\t".join(pair) for pair in pairs]
    if new := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}:
        known |= zip(new, entailment_odds(folder, list(new.values())).tolist(), strict=True)
    (out / _REMEMBERED).write_text(json.dumps({key: known[key] for key in keys}))
    return np.array([known[key] for key in keys], np.float32).reshape(-1, 2)
