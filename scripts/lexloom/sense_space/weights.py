"""The file of a trained space: low-rank changes to a base model, and a head on some layers."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from lexloom.files.errors import LexloomError
from lexloom.files.tree import ROOT

FILE = "weights.safetensors"
HEAD_WEIGHT, HEAD_BIAS = "head.weight", "head.bias"
DOWN, UP = ".down", ".up"  # after the name of the base model's matrix that the two change
LAYER = 0  # what stored sense vectors go by, among token vectors
_FORMAT = "lexloom-senses-1"


class Base(NamedTuple):
    model: str
    revision: str | None
    layers: list[int]  # those that the head reads


def for_senses(language: str) -> str:
    return "senses/english" if language in ("en", "eng") else "senses/multilingual"


def for_synonyms(language: str) -> str:
    return "synonyms/english" if language == "en" else "synonyms/multilingual"


def shipped(language: str) -> Path:
    return shipped_file(for_senses(language))


def shipped_file(name: str) -> Path:
    return ROOT / "resources" / f"{name}.safetensors"


def write_weights(base: Base, tensors: dict[str, NDArray[np.float32]], path: Path) -> None:
    halved = {name: np.ascontiguousarray(x, np.float16) for name, x in tensors.items()}
    path.write_bytes(save(halved, {_FORMAT: json.dumps(base._asdict())}))


def read_base(path: Path) -> Base:
    try:
        with safe_open(path, "numpy") as file:
            return Base(**json.loads(file.metadata()[_FORMAT]))
    except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise LexloomError(
            f"'{path}' does not hold the weights of a sense space or a trained encoder."
        ) from error
