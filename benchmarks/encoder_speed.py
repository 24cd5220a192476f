"""Lexloom's encoder against minicons, a careful transformers loop, and the machine's own limit.

It uses a GPU where there is one. Needs: pip install minicons
"""

import argparse
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
import torch
from encoder_yardsticks import LAYER, careful_loop, matrix_products, needed_operations
from minicons import cwe
from timing import describe_machine, race

from lexloom import Encoder
from lexloom.contexts import table
from lexloom.encoder import hub
from lexloom.encoder.batches import Span
from lexloom.encoder.devices import resolve_device
from lexloom.encoder.precision import resolve_precision
from lexloom.vectors.table import unit

MODEL = "bert-base-uncased"


def sample(contexts: Path, sentences: int) -> list[Span]:
    """All requests in the first sentences of a `contexts` artifact, which is in random order."""
    rows = pq.read_table(contexts / table.SENTENCES)[:sentences].to_pylist()
    texts = {row["id"]: row["text"] for row in rows}
    wanted = pq.read_table(
        contexts / table.OCCURRENCES, filters=[("sentence_id", "in", list(texts))]
    )
    by_sentence = wanted.sort_by("sentence_id").to_pylist()
    return [(texts[row["sentence_id"]], row["start"], row["end"]) for row in by_sentence]


def with_minicons(model: Any, spans: Sequence[Span], size: int) -> None:
    for first in range(0, len(spans), size):
        batch = [
            (text, torch.tensor([start, end])) for text, start, end in spans[first : first + size]
        ]
        with torch.no_grad():
            model.extract_representation(batch, layer=LAYER).cpu()


def main() -> None:
    device = resolve_device()
    on_cpu = device.type == "cpu"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contexts", type=Path, help="a folder in a run's cache/contexts")
    parser.add_argument("--sentences", type=int, default=400 if on_cpu else 40_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--also", nargs="*", default=[], help="more precisions, as bfloat16")
    options = parser.parse_args()
    spans = sample(options.contexts, options.sentences)
    precision = resolve_precision("auto", device.type, hub.fetch(MODEL))  # as a run takes it
    dtype = getattr(torch, resolve_precision("auto", device.type))
    ours, loop = Encoder(MODEL, precision=precision), careful_loop(MODEL, device, dtype)
    peer = cwe.CWE(MODEL, device=str(device))
    # minicons is slow, so it gets a part. Its rate depends on how much padding its batches have.
    part = len(spans) // 5 // 32 * 32
    scale = 1 if on_cpu else 16
    by_word = random.Random(0).sample(spans, part)
    operations, products = matrix_products(device, dtype)
    runners = {
        "lexloom": partial(ours.embed, spans, [LAYER]),
        "careful loop": partial(loop, spans),
        f"minicons, by word, {32 * scale} a batch": partial(
            with_minicons, peer, by_word, 32 * scale
        ),
        f"minicons, by sentence, {8 * scale} a batch": partial(
            with_minicons, peer, spans[:part], 8 * scale
        ),
    }
    if on_cpu:
        for other in {"float32", "int8", *options.also} - {precision}:
            encoder = Encoder(MODEL, precision=other)
            runners[f"lexloom {other}"] = partial(encoder.embed, spans, [LAYER])
    cosine = (
        unit(ours.embed(spans, [LAYER])[0])
        * unit(careful_loop(MODEL, device, torch.float32)(spans))
    ).sum(1)
    seconds = race(runners | products, options.rounds)
    rates = {name: (part if "minicons" in name else len(spans)) / seconds[name] for name in runners}

    print(torch.cuda.get_device_name() if device.type == "cuda" else describe_machine(), precision)
    print(f"{len(spans):,} requests, {len(spans) / options.sentences:.2f} a sentence")
    print(f"lowest cosine to transformers in float32: {cosine.min():.7f}")
    for name, rate in rates.items():
        print(f"{name:34} {rate:9.1f} requests/s   lexloom is {rates['lexloom'] / rate:.2f}x that")
    limit = max(operations / seconds[name] for name in products)
    reached = needed_operations(ours, spans) / seconds.get("lexloom float32", seconds["lexloom"])
    print(f"{reached / 1e9:.0f} of {limit / 1e9:.0f} GFLOP/s: {reached / limit:.0%} of the limit")


if __name__ == "__main__":
    main()
