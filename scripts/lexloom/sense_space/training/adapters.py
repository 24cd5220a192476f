"""A frozen model with low-rank adapters (LoRA, Hu et al. 2021) in its upper layers."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexloom.encoder import hub, linear, loading
from lexloom.encoder.batches import Window
from lexloom.encoder.pieces import Splitter
from lexloom.encoder.record import model_files
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.sense_space.weights import DOWN, UP, Base

_STACKS = {"distilbert": "transformer.layer"}
_USUAL_STACK = "encoder.layer"


class _Product(torch.autograd.Function):
    """A frozen matrix needs no gradient of its own, so both directions can be in int8."""

    @staticmethod
    def forward(context: Any, rows: Tensor, ahead: linear.Linear, back: linear.Linear) -> Tensor:
        context.back = back
        return ahead(rows, None)

    @staticmethod
    def backward(context: Any, change: Tensor) -> tuple[Tensor, None, None]:
        return context.back(change, None), None, None


class _Quantised(nn.Module):
    def __init__(self, dense: nn.Linear) -> None:
        super().__init__()
        self._ahead = linear.quantised(dense.weight, dense.bias, False)
        self._back = linear.quantised(dense.weight.T, torch.zeros(dense.in_features), False)

    def forward(self, rows: Tensor) -> Tensor:
        result: Tensor = _Product.apply(rows, self._ahead, self._back)  # type: ignore[no-untyped-call]
        return result


class _Adapted(nn.Module):
    def __init__(self, dense: nn.Linear, rank: int, *, int8: bool) -> None:
        super().__init__()
        self.frozen = _Quantised(dense) if int8 else dense
        self.down = nn.Parameter(torch.randn(rank, dense.in_features) * dense.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(dense.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2)
        result: Tensor = self.frozen(rows)
        if len(self.down):
            result = torch.addmm(result, rows @ self.down.T, self.up.T)
        return result.view(*states.shape[:-1], -1)


class AdaptedModel(nn.Module):
    def __init__(
        self, model: Any, layers: Sequence[int], first: int, rank: int, *, int8: bool
    ) -> None:
        """The layers from `first` up get adapters, and those above the last of `layers` go."""
        super().__init__()
        self.model, self._layers = model, layers
        stack = _STACKS.get(model.config.model_type, _USUAL_STACK)
        try:
            blocks = attrgetter(stack)(model)
        except AttributeError:
            raise LexloomError("Training needs a base model of BERT's family.") from None
        del blocks[max(layers) :]
        if getattr(model, "pooler", None):
            model.pooler = None
        for number, block in enumerate(blocks, 1):
            for name, part in list(block.named_modules()):
                if isinstance(part, nn.Linear):
                    block.set_submodule(name, _Adapted(part, rank * (number >= first), int8=int8))

    def adapters(self) -> dict[str, Tensor]:
        parameters = self.model.named_parameters()
        return {name: x for name, x in parameters if name.endswith((DOWN, UP)) and x.numel()}

    def forward(self, windows: Sequence[Window], device: torch.device) -> Tensor:
        """For each span in the windows' order, its vectors of all the layers, end to end."""
        length, blank = max(len(x.ids) for x in windows), self.model.config.pad_token_id
        ids = torch.tensor([x.ids + [blank] * (length - len(x.ids)) for x in windows])
        real = torch.arange(length) < torch.tensor([len(x.ids) for x in windows])[:, None]
        with torch.autocast("cuda", torch.bfloat16, enabled=device.type == "cuda"):
            states = self.model(
                input_ids=ids.to(device), attention_mask=real.to(device), output_hidden_states=True
            ).hidden_states
        joined = torch.cat([states[layer].float() for layer in self._layers], -1).flatten(0, 1)
        spans = [
            [row * length + place for place in places]
            for row, window in enumerate(windows)
            for _, places in window.spans
        ]
        members = torch.tensor([place for span in spans for place in span], device=device)
        starts = torch.tensor([0, *map(len, spans[:-1])], device=device).cumsum(0)
        return functional.embedding_bag(members, joined, starts, mode="mean")


def adapt(
    stage: Path, layers: list[int], first: int, rank: int, *, int8: bool
) -> tuple[Base, AdaptedModel, Splitter]:
    """The model that this stage has fetched, ready to train."""
    (folder, revision), name = model_files(stage), artifacts.read_meta(stage)["settings"]["model"]
    hub.check_layers(name, hub.read_config(folder), layers)
    is_folder = folder == Path(name).expanduser()
    return (
        Base(str(folder.resolve()) if is_folder else name, revision, layers),
        AdaptedModel(loading.load_model(folder), layers, first, rank, int8=int8),
        loading.load_splitter(folder),
    )
