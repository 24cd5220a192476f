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

from lexloom.encoder import hub, loading
from lexloom.encoder.batches import Window
from lexloom.encoder.engine import Engine
from lexloom.vectors.table import Matrix

_FRAME = "It is {}."  # it suits every part of speech, and a multilingual model takes any word in it
_REMEMBERED = ".entailment.json"
_LONGEST, _AT_ONCE = 200, 64  # pieces of one sentence; pairs


def entailment_odds(folder: Path, pairs: Sequence[Sequence[str]]) -> Matrix:
    """Pairs × 2: the log-odds in each direction."""
    config, directed = hub.read_config(folder), [x for pair in pairs for x in (pair, pair[::-1])]
    read = _by_engine if config["model_type"] == "roberta" else _by_transformers
    entailed = read(folder, directed).softmax(1)[:, config["label2id"]["entailment"]]
    return entailed.logit(1e-6).view(-1, 2).float().numpy()


def _by_engine(folder: Path, pairs: Sequence[Sequence[str]]) -> torch.Tensor:
    engine = Engine(folder, torch.device("cpu"), "int8")  # everywhere, so that all machines agree
    words = list({word for pair in pairs for word in pair})
    split = engine.splitter.split([_FRAME.format(word) for word in words])
    pieces = {word: found.ids[:_LONGEST] for word, found in zip(words, split, strict=True)}
    start, end = engine.splitter.prefix, engine.splitter.suffix
    windows = [
        Window(start + pieces[premise] + end + end + pieces[hypothesis] + end, [(number, [0])])
        for number, (premise, hypothesis) in enumerate(pairs)
    ]
    windows.sort(key=lambda window: -len(window.ids))
    states = torch.from_numpy(engine.start(windows, len(windows), [-1])()[0]).double()
    weights = load_file(folder / "model.safetensors")
    dense, output = (
        [weights[f"classifier.{layer}.{part}"].double() for part in ("weight", "bias")]
        for layer in ("dense", "out_proj")
    )
    return functional.linear(functional.linear(states, *dense).tanh(), *output)


def _by_transformers(folder: Path, pairs: Sequence[Sequence[str]]) -> torch.Tensor:
    tokenizer = loading.load_tokenizer(folder)
    model = loading.load_with_head(folder, "AutoModelForSequenceClassification")
    premises, hypotheses = ([_FRAME.format(pair[n]) for pair in pairs] for n in (0, 1))
    pieces = tokenizer(premises, hypotheses, truncation=True, max_length=2 * _LONGEST).input_ids
    logits = torch.empty(len(pairs), model.config.num_labels)
    lengths = torch.tensor(list(map(len, pieces)))
    for length in set(lengths.tolist()):  # so that nothing is padded
        for rows in (lengths == length).nonzero().ravel().split(_AT_ONCE):
            logits[rows] = model(torch.tensor([pieces[n] for n in rows])).logits
    return logits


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
