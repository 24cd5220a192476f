"""Choosing the arithmetic."""

from pathlib import Path

import numpy as np

from lexloom.files.errors import LexloomError, did_you_mean

_PRECISIONS = ("float32", "bfloat16", "float16", "int8")
# int8 costs these under 0.1 MAP (docs/speed.md). Other models' outliers may not fit in 8 bits.
SAFE_IN_INT8 = (
    "bert-base-uncased",
    "google-bert/bert-base-uncased",
    "sentence-transformers/all-mpnet-base-v2",
    "sentence-transformers/paraphrase-mpnet-base-v2",
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
)


def resolve_precision(precision: str, device_kind: str, quantisable: Path | None = None) -> str:
    """`auto` takes int8 only if it is given the model's folder."""
    if precision == "auto" and device_kind == "cuda":
        import torch

        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float16"
    if precision == "auto":
        is_safe = quantisable and _is_safe(quantisable)
        return "int8" if is_safe and is_int8_fast(device_kind) else "float32"
    if precision not in _PRECISIONS:
        raise LexloomError(
            f"Unknown precision '{precision}'. {did_you_mean(precision, _PRECISIONS)}"
        )
    if precision == "int8" and device_kind != "cpu":
        raise LexloomError("The precision int8 runs on the CPU only. Set the device to cpu.")
    return precision


def is_int8_fast(device_kind: str) -> bool:
    """Every processor with bfloat16 has AVX2 too, and is faster still in int8."""
    extensions = np.show_config(mode="dicts")["SIMD Extensions"]
    present = {*extensions.get("baseline", ()), *extensions.get("found", ())}
    # Since 2.4, NumPy names AVX2 by its level of x86-64.
    return device_kind == "cpu" and not present.isdisjoint({"AVX2", "X86_V3"})


def _is_safe(folder: Path) -> bool:
    """The hub's cache keeps a model under its name."""
    return any(f"models--{name.replace('/', '--')}" in folder.parts for name in SAFE_IN_INT8)
