"""Fitting the projection to synonyms, and the classifiers to labelled pairs."""

from collections.abc import Callable, Collection, Sequence
from itertools import compress, permutations
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_expit, logit
from torch.nn import functional

from lexloom.pairs.relations import CLASSES
from lexloom.thesaurus.relations.model.classifier import Classifier, as_inputs
from lexloom.thesaurus.relations.model.projection import Projection
from lexloom.thesaurus.relations.pairs import Evidence
from lexloom.vectors.lists import NONE
from lexloom.vectors.table import Matrix
from lexloom.vocabulary.table import Entry

_BATCH = 512
_EPOCHS = 8
_STEPS, _TEMPERATURE = 300, 0.06
_LEAST_JUDGED = 100
_RELATED_KEPT = 0.2  # nine pairs in ten are merely related, and few of those teach anything
_RELATED = CLASSES.index("related")


def fit(evidence: Evidence, names: Sequence[str], labels: NDArray[np.int64]) -> Classifier:
    """`labels` are places in `CLASSES`, or `NONE` for pairs to leave out."""
    is_kept = (labels != _RELATED) | (torch.rand(len(labels)).numpy() < _RELATED_KEPT)
    rows = np.flatnonzero(is_kept & (labels != NONE))
    inputs, targets = map(torch.from_numpy, (as_inputs(evidence, names, rows), labels[rows]))
    classifier, flat = Classifier(names, inputs.shape[2]), inputs.flatten(0, 1)
    classifier.low, classifier.high = flat.aminmax(dim=0)
    classifier.mean, classifier.spread = flat.mean(0), flat.std(0).clamp(min=0.02)
    # With this, the network itself learns each relation's real share.
    thinning = torch.zeros(len(CLASSES), 1)
    thinning[_RELATED] = np.log(_RELATED_KEPT)
    batches = [x for _ in range(_EPOCHS) for x in torch.split(torch.randperm(len(rows)), _BATCH)]

    def loss(batch: torch.Tensor) -> torch.Tensor:
        logits = classifier(inputs[:, batch]) + thinning
        return functional.cross_entropy(logits, targets[batch, None].expand_as(logits[:, 0]))

    _descend(classifier, loss, batches, 5e-3)
    return classifier


def _descend(
    network: torch.nn.Module,
    loss: Callable[[torch.Tensor], torch.Tensor],
    batches: Sequence[torch.Tensor],
    rate: float,
) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, len(batches), pct_start=0.15)
    for batch in batches:
        optimiser.zero_grad()
        torch.autograd.backward(loss(batch))
        optimiser.step()
        schedule.step()
    network.eval()


def calibrate(classifier: Classifier, chances: Matrix, is_same: Matrix) -> None:
    """Platt scaling. WordNet lacks many true synonyms, so chances learnt from it are too low."""
    if len(is_same) < _LEAST_JUDGED:
        return
    odds = logit(chances[:, 0].astype(float).clip(1e-9, 1 - 1e-9))

    def loss(line: Matrix) -> float:
        scaled = line[0] * odds + line[1]
        return float(-(is_same @ log_expit(scaled) + (1 - is_same) @ log_expit(-scaled)))

    best = minimize(loss, [1.0, 0.0])
    classifier.calibration = torch.tensor(best.x, dtype=torch.float32)


class Synonyms(NamedTuple):
    """What the projection learns from."""

    words: Sequence[str]
    alone: torch.Tensor
    groups: Sequence[Sequence[str]]
    left_out: Collection[frozenset[str]]


def fit_projection(synonyms: Synonyms, unseen: Collection[str] = ()) -> Projection:
    """Each word should pick its synonym out of a batch (InfoNCE)."""
    number, alone = {word: n for n, word in enumerate(synonyms.words)}, synonyms.alone
    groups = ([word for word in group if word not in unseen] for group in synonyms.groups)
    pairs = torch.tensor(
        [
            (number[one], number[other], len(group) - 1)
            for group in groups
            for one, other in permutations(group, 2)
            if frozenset((one, other)) not in synonyms.left_out
        ]
    )
    projection = Projection.untrained(alone)

    def loss(batch: torch.Tensor) -> torch.Tensor:
        one, other = projection(alone[batch[:, 0]]), projection(alone[batch[:, 1]])
        return functional.cross_entropy(one @ other.T / _TEMPERATURE, torch.arange(len(batch)))

    weights = 1 / pairs[:, 2]  # so that a large group counts for no more than its words
    batches = [pairs[torch.multinomial(weights, _BATCH)] for _ in range(_STEPS)]
    _descend(projection, loss, batches, 2e-3)
    return projection


def blind_spaces(
    synonyms: Synonyms, entries: Sequence[Entry], alone: torch.Tensor
) -> dict[str, Matrix]:
    """Each word by a projection that never saw it, or the classifiers would trust it too far.

    Nouns are one fold and the rest another, as most neighbours share a part of speech.
    """
    spaces: dict[str, Matrix] = {}
    is_noun = np.array([entry.pos == "noun" for entry in entries])
    for fold in filter(np.any, (is_noun, ~is_noun)):
        unseen = {entry.word for entry in compress(entries, fold)}
        for name, space in fit_projection(synonyms, unseen).spaces(alone).items():
            spaces.setdefault(name, space)[fold] = space[fold]
    return spaces
