"""What the encoder's speed is measured by: a plain transformers loop, and the matrix rate."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from lexloom import Encoder
from lexloom.encoder import linear
from lexloom.encoder.batches import Span, make_windows

LAYER = 5


def careful_loop(
    name: str, device: torch.device, dtype: torch.dtype
) -> Callable[[Sequence[Span]], Any]:
    """Each sentence once, sorted by length, with the model cut at the layer."""
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name, num_hidden_layers=LAYER, add_pooling_layer=False)
    model.to(device, dtype)
    size = 32 if device.type == "cpu" else 512

    @torch.inference_mode()
    def embed(spans: Sequence[Span]) -> Any:
        requests = defaultdict(list)
        for number, (text, start, end) in enumerate(spans):
            requests[text].append((number, start, end))
        lengths = dict(zip(requests, map(len, tokenizer(list(requests))["input_ids"]), strict=True))
        texts = sorted(requests, key=lengths.__getitem__)
        vectors = np.empty((len(spans), model.config.hidden_size), np.float32)
        for first in range(0, len(texts), size):
            part = texts[first : first + size]
            batch = tokenizer(part, padding=True, return_offsets_mapping=True, return_tensors="pt")
            offsets = batch.pop("offset_mapping").numpy()
            states = model(**batch.to(device)).last_hidden_state.float().cpu().numpy()
            for text, pieces, places in zip(part, states, offsets, strict=True):
                for number, start, end in requests[text]:
                    vectors[number] = pieces[(places[:, 0] < end) & (places[:, 1] > start)].mean(0)
        return vectors

    return embed


def needed_operations(encoder: Encoder, spans: Sequence[Span]) -> float:
    """Multiplications and additions that the result needs: no padding, no unused output."""
    width, total = encoder._engine.width, 0
    for window in make_windows(spans, encoder._engine.splitter):
        length = len(window.ids)
        wanted = len({place for _, places in window.spans for place in places})
        keys_values, rest = 2 * width**2, 10 * width**2 + 2 * length * width
        total += 2 * (LAYER * length * keys_values + ((LAYER - 1) * length + wanted) * rest)
    return total


def matrix_products(device: torch.device, dtype: torch.dtype) -> tuple[float, dict[str, Any]]:
    """The operations in a spell of large products, and each back end's way to run it."""
    size, repeats = (2048, 12) if device.type == "cpu" else (8192, 100)
    a, b, out = torch.randn(3, size, size, device=device, dtype=dtype)

    def by_torch() -> None:
        for _ in range(repeats):
            torch.mm(a, b, out=out)
        out[0, 0].item()

    def by_numpy() -> None:
        for _ in range(repeats):
            np.matmul(a.numpy(), b.numpy(), out=out.numpy())

    product = linear.fastest(device, dtype)(b, a[0], False)

    def by_our_back_end() -> None:
        for _ in range(repeats):
            product(a, out)

    ways = {"torch.mm": by_torch}
    if device.type == "cpu":
        ways |= {"numpy.matmul": by_numpy, "our back end": by_our_back_end}
    return 2.0 * size**3 * repeats, ways
