"""Contextualized context2vec (Ashihara et al. 2019): a vector for each word and dependency-word."""

from typing import Any

import numpy as np
import torch
from torch import nn

from lexloom.substitution.context2vec import Context2vec, NegativeSampling
from lexloom.substitution.pairs import PairedText
from lexloom.terminal.progress import bar
from lexloom.vectors.table import Matrix

_BATCH = 2000


def post_train(
    model: Context2vec, text: PairedText, *, epochs: int, negatives: int, rate: float, seed: int
) -> Matrix:
    """The pairs' vectors. Each starts as its word's; the model itself stays as it is."""
    start = model.targets.weight.detach()[torch.from_numpy(text.word_of)]
    table = nn.Embedding(len(start), start.shape[1], sparse=True, _weight=start)
    optimiser: Any = torch.optim.SparseAdam([table.weight], rate)
    sampling, lots = NegativeSampling(table, text.counts, negatives), np.random.default_rng(seed)
    with bar("Post-training", epochs * len(text.ids), "words") as progress:
        for epoch in range(epochs):
            for places in text.batches(range(len(text.starts)), _BATCH, [seed, epoch]):
                owners, _, pairs = text.pairs_at(places.ravel())
                if len(pairs):
                    with torch.no_grad():
                        ids = torch.from_numpy(text.ids[places].astype(np.int64))
                        contexts = model(ids.to(start.device)).flatten(0, 1)[owners]
                    optimiser.zero_grad()
                    targets = torch.from_numpy(pairs).to(start.device)
                    loss: Any = sampling.loss(contexts, targets, lots)
                    loss.backward()
                    optimiser.step()
                progress.update(places.size)
    return table.weight.detach().cpu().numpy()
