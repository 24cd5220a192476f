"""Linear heads on frozen features, for labels and for answer spans."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from lexloom.polar.tasks.features import Features

_PENALTIES = (1e-1, 1e-2, 1e-3)
_ITERATIONS = 40
_ROWS_AT_ONCE = 20_000


class Head:
    """A reader's first token, which stands for "no answer", has weights of its own."""

    def __init__(self, width: int, outputs: int) -> None:
        self.weights, self.bias = torch.zeros(2, outputs, width), torch.zeros(outputs)

    def logits(self, features: Tensor, is_first: Tensor) -> Tensor:
        logits = (self.weights[0] @ features.T).T.clone()  # this way round is ten times as fast
        logits[is_first] = features[is_first] @ self.weights[1].T + self.bias
        return logits


def trained_logits(
    training: Features, scored: Features, transform: Tensor, centre: Tensor
) -> Tensor:
    """Train a head from zero on the features `transform` gives, and apply it to `scored`.

    Weights are penalised in an orthonormal basis of those features. So every head has the same
    prior, and heads differ only in what their features can express.
    """
    mix, sizes, basis = torch.linalg.svd(transform.double(), full_matrices=False)
    rank = int((sizes > sizes[0] * 1e-6).sum())
    head = _fit_best((training["vectors"].float() - centre) @ basis[:rank].T.float(), training)
    head.weights = head.weights @ (mix[:, :rank] / sizes[:rank]).T.float()
    parts = zip(
        *(torch.split(x, _ROWS_AT_ONCE) for x in (scored["vectors"], _firsts(scored))), strict=True
    )
    return torch.cat([head.logits((x.float() - centre) @ transform.T, first) for x, first in parts])


def _firsts(data: Features) -> Tensor:
    is_first = torch.zeros(len(data["vectors"]), dtype=torch.bool)
    is_first[data["lengths"].cumsum(0) - data["lengths"]] = True
    return is_first


def _fit_best(features: Tensor, data: Features) -> Head:
    """The penalty is chosen on the last fifth of the training examples."""
    count, outputs = len(data["lengths"]), data["logits"].shape[1]
    most, rest, whole = (
        _loss(features, data, part)
        for part in (range(count * 4 // 5), range(count * 4 // 5, count), range(count))
    )
    head, losses = Head(features.shape[1], outputs), {}
    for penalty in _PENALTIES:
        losses[penalty] = rest(_fit(head, most, penalty)).item()
    return _fit(Head(features.shape[1], outputs), whole, min(losses, key=losses.__getitem__))


def _loss(features: Tensor, data: Features, examples: range) -> Callable[[Head], Tensor]:
    lengths, targets = (
        data[name][examples.start : examples.stop] for name in ("lengths", "targets")
    )
    first = int(data["lengths"][: examples.start].sum())
    rows = slice(first, first + int(lengths.sum()))
    own, is_first = features[rows], _firsts(data)[rows]
    is_token = torch.arange(int(lengths.max())) < lengths[:, None]

    def loss(head: Head) -> Tensor:
        logits = head.logits(own, is_first)
        if targets.shape[1] == 1:
            return functional.cross_entropy(logits, targets[:, 0])
        padded = logits.new_full((*is_token.shape, 2), -torch.inf)
        padded[is_token] = logits
        return functional.cross_entropy(padded, targets)

    return loss


def _fit(head: Head, loss: Callable[[Head], Tensor], penalty: float) -> Head:
    parameters = [head.weights.requires_grad_(), head.bias.requires_grad_()]
    optimiser: Any = torch.optim.LBFGS(
        parameters, max_iter=_ITERATIONS, line_search_fn="strong_wolfe"
    )

    def objective() -> Tensor:
        optimiser.zero_grad()
        total: Any = loss(head) + penalty * head.weights.square().sum()
        total.backward()
        return torch.as_tensor(total.detach())

    optimiser.step(objective)
    head.weights, head.bias = head.weights.detach(), head.bias.detach()
    return head
