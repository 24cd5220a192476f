"""The training loop of adapters and a head, for any objective."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from lexloom.encoder.batches import Window, by_budget
from lexloom.sense_space.training.adapters import AdaptedModel
from lexloom.sense_space.weights import HEAD_BIAS, HEAD_WEIGHT
from lexloom.terminal.progress import bar

GROUP_TOKENS, GROUPS = 256, 4
_WARM_UP = 0.08
_SAMPLED_STEPS = 6
_LOG_EVERY = 25

Group = Sequence[Window]  # of about one length, so that little is padding
Batch = Sequence[Group]


def numbers_in(groups: Batch) -> list[int]:
    return [number for group in groups for window in group for number, _ in window.spans]


class Objective(nn.Module):
    """What to learn. Called with the states and numbers of a batch's uses, it gives their loss."""

    batches: Sequence[Batch]

    def start(self, sample: Tensor) -> None:
        """Make the head, for states like these."""
        raise NotImplementedError

    def head(self) -> tuple[Tensor, Tensor]:
        """Its weight, and the mean that it takes from the states."""
        raise NotImplementedError


class Trainer:
    def __init__(self, model: AdaptedModel, objective: Objective, device: torch.device) -> None:
        self._model, self._objective, self._device = model.to(device), objective, device
        self._adapters = model.adapters()
        # On a CPU, a group for each core beats all cores on each group.
        threads = torch.get_num_threads() if device.type == "cpu" else 1
        workers = min(threads, GROUPS)
        self._pool = ThreadPoolExecutor(
            workers, initializer=torch.set_num_threads, initargs=(threads // workers,)
        )

    def fit(self, rate: float) -> int:
        """Returns the number of tokens that it has read."""
        objective, batches = self._objective, self._objective.batches
        sample = [group for batch in batches[:_SAMPLED_STEPS] for group in batch]
        objective.start(self._states(sample).cpu())
        adapters, losses = list(self._adapters.values()), []
        optimiser = torch.optim.AdamW([*adapters, *objective.to(self._device).parameters()], rate)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda n: min((n + 1) / (_WARM_UP * len(batches)), 1 - n / len(batches))
        )
        with bar("Training the encoder", len(batches), "steps") as progress:
            for number, batch in enumerate(batches, 1):
                optimiser.zero_grad()
                losses.append(self._learn(batch))
                torch.nn.utils.clip_grad_norm_(adapters, 1)
                optimiser.step()
                schedule.step()
                progress.update()
                if number % _LOG_EVERY == 0:
                    mean = np.mean(losses[-_LOG_EVERY:])
                    print(f"step {number} of {len(batches)}: loss {mean:.3f}", file=sys.stderr)
        return sum(len(window.ids) for batch in batches for group in batch for window in group)

    def _learn(self, groups: Batch) -> float:
        states = list(self._pool.map(lambda group: self._model(group, self._device), groups))
        joined = torch.cat(states).detach().requires_grad_()
        loss = self._objective(joined, numbers_in(groups))
        loss.backward()
        if adapters := list(self._adapters.values()):
            assert joined.grad is not None
            changes = torch.split(joined.grad, [len(x) for x in states])
            # Summed here and in order, so that the result does not depend on the threads.
            found = self._pool.map(
                lambda x, y: torch.autograd.grad(x, adapters, y), states, changes
            )
            for adapter, *parts in zip(adapters, *found, strict=True):
                adapter.grad = torch.stack(parts).sum(0)
        return float(loss.detach())

    def _states(self, groups: Batch) -> Tensor:
        run: Any = torch.no_grad()(lambda group: self._model(group, self._device))
        return torch.cat(list(self._pool.map(run, groups)))

    @torch.no_grad()
    def embed(self, windows: Sequence[Window]) -> NDArray[np.float32]:
        """The vectors of the windows' uses, in the order of their numbers."""
        groups = list(by_budget(windows, GROUP_TOKENS * GROUPS))
        weight, mean = self._objective.head()
        vectors = nn.functional.normalize((self._states(groups) - mean) @ weight.T)
        return vectors.cpu().numpy()[np.argsort(numbers_in(groups))]

    @torch.no_grad()
    def tensors(self) -> dict[str, NDArray[np.float32]]:
        weight, mean = self._objective.head()
        weight = weight / weight.abs().max()  # to suit 16 bits
        head = {HEAD_WEIGHT: weight, HEAD_BIAS: -weight.half().float() @ mean}
        return {name: x.detach().cpu().numpy() for name, x in (self._adapters | head).items()}
