"""Training context2vec. A run that is stopped goes on from its checkpoint, to the same result."""

import pickle
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch

from lexloom.files import artifacts
from lexloom.substitution.context2vec import Context2vec, NegativeSampling
from lexloom.substitution.word_ids import Text, Words
from lexloom.terminal.progress import bar, notice

BLOCK = 20_000  # sentences between chances to save; their order in the corpus is random already
SAVE_SECONDS = 120
_LONGEST_GRADIENT = 5.0


def train(
    text: Text,
    words: Words,
    device: torch.device,
    checkpoint: Path,
    stamp: str,
    *,
    size: int,
    epochs: int,
    batch: int,
    negatives: int,
    rate: float,
    decay: bool,
    seed: int,
) -> Context2vec:
    """`stamp` tells this text and code from those of an older checkpoint."""
    torch.manual_seed(seed)
    model = Context2vec(len(words.forms), size).to(device)
    dense = [*model.readers.parameters(), *model.mix.parameters()]
    optimisers = [
        torch.optim.Adam(dense, rate),
        torch.optim.SparseAdam([*model.inputs.parameters(), model.targets.weight], rate),
    ]
    parts: list[Any] = [model, *optimisers]
    sampling = NegativeSampling(model.targets, words.counts, negatives)
    blocks = list(product(range(epochs), range(0, len(text.starts), BLOCK)))
    done, saved = _resume(checkpoint, stamp, parts), time.monotonic()
    with bar("Training context2vec", len(blocks), "blocks") as progress:
        progress.update(done)
        for number, (epoch, first) in list(enumerate(blocks))[done:]:
            lots = np.random.default_rng([seed, number])
            batches = text.batches(range(first, first + BLOCK), batch, [seed, epoch, first])
            for step, places in enumerate(batches):
                ids = torch.from_numpy(text.ids[places].astype(np.int64)).to(device)
                model.zero_grad()
                loss: Any = sampling.loss(model(ids).flatten(0, 1), ids.flatten(), lots)
                loss.backward()
                torch.nn.utils.clip_grad_norm_(dense, _LONGEST_GRADIENT)
                left = 1 - (number + step / len(batches)) / len(blocks) if decay else 1
                for optimiser in optimisers:
                    optimiser.param_groups[0]["lr"] = rate * left
                    optimiser.step()
            if time.monotonic() - saved >= SAVE_SECONDS:
                with artifacts.writing(checkpoint) as partial:
                    torch.save([stamp, number + 1, [x.state_dict() for x in parts]], partial)
                saved = time.monotonic()
            progress.update()
    return model


def _resume(checkpoint: Path, stamp: str, parts: list[Any]) -> int:
    """The number of blocks that are done. A missing, damaged or older checkpoint means none."""
    found, done, states = None, 0, []
    with suppress(OSError, RuntimeError, EOFError, pickle.UnpicklingError):
        found, done, states = torch.load(checkpoint, "cpu", weights_only=True)
    if found != stamp:
        return 0
    for part, state in zip(parts, states, strict=True):
        part.load_state_dict(state)
    notice(f"context2vec goes on from its checkpoint, after block {done}.")
    return done
