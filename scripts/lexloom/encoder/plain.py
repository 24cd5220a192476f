"""The plain path: any model, run by transformers and stopped at the deepest layer asked for."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from lexloom.encoder.batches import Batch


class _DeepEnough(Exception):
    pass


def cast(model: nn.Module, dtype: torch.dtype) -> Any:
    """All but rotary frequencies: each position multiplies their rounding error."""
    exact = {name: x for name, x in model.named_buffers(remove_duplicate=False) if "freq" in name}
    model.to(dtype)
    for name, buffer in exact.items():
        owner, _, attribute = name.rpartition(".")
        setattr(model.get_submodule(owner), attribute, buffer)
    return model


class PlainNetwork:
    def __init__(self, model: Any, depth: int, device: torch.device, dtype: torch.dtype) -> None:
        self._model = cast(model, dtype).to(device)
        self._entries = _entry_points(model, depth)
        # Some models (XLNet, Longformer) hand their blocks another layout: they run to the end.
        probe = torch.arange(5, 12, device=device)[None]
        with torch.inference_mode():
            expected = self._run_whole(probe)
            for layer in list(self._entries):
                found = self._run_until(probe, [layer]).get(layer, probe)
                if found.shape != expected[layer].shape or not found.equal(expected[layer]):
                    self._entries = {}
                    break

    def states(self, batch: Batch, layers: Sequence[int]) -> list[Tensor]:
        """For each layer, the vectors of the wanted tokens."""
        found: list[list[Tensor]] = [[] for _ in layers]
        can_stop = all(layer in self._entries for layer in layers)
        # A run at a time, since padding changes CANINE's output.
        for run in batch.runs:
            ids = batch.ids[run.tokens].view(run.windows, run.length)
            if self._model.config.model_type == "canine" and run.length < 4:
                ids = nn.functional.pad(ids, (0, 4 - run.length))  # it needs one group of four
            states = self._run_until(ids, layers) if can_stop else self._run_whole(ids)
            wanted = batch.wanted[run.wanted] - run.tokens.start
            for parts, layer in zip(found, layers, strict=True):
                parts.append(states[layer][:, : run.length].flatten(0, 1)[wanted])
        return [torch.cat(parts) for parts in found]

    def _run_whole(self, ids: Tensor) -> dict[int, Tensor]:
        return dict(enumerate(self._model(input_ids=ids, output_hidden_states=True).hidden_states))

    def _run_until(self, ids: Tensor, layers: Sequence[int]) -> dict[int, Tensor]:
        states: dict[int, Tensor] = {}

        def keep(layer: int, _: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
            states[layer] = args[0] if args else kwargs["hidden_states"]
            if layer == max(layers):
                raise _DeepEnough

        with ExitStack() as hooks, suppress(_DeepEnough):
            for layer in set(layers):
                register = self._entries[layer].register_forward_pre_hook
                hooks.enter_context(register(partial(keep, layer), with_kwargs=True))
            self._model(input_ids=ids)
        return states


def _entry_points(model: Any, depth: int) -> dict[int, nn.Module]:
    """For each layer, the module that takes it as input."""
    if model.config.model_type == "canine":
        return {0: model.initial_char_encoder, 1: model.chars_to_molecules}
    for module in model.modules():
        if isinstance(module, nn.ModuleList) and len(module) == depth:
            return dict(enumerate(module))
    return {}
