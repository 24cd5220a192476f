"""Hashes that are the same on every machine, for ids, samples, splits and cache keys."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ID_LIMIT = 2**62


def text_id(text: str) -> int:
    """A number below `ID_LIMIT` that depends on the text alone."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "big") >> 2


def digest(value: Any) -> str:
    """Ten hexadecimal digits for anything that JSON can hold."""
    return f"{text_id(json.dumps(value, sort_keys=True)):016x}"[-10:]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def id_range(shard: int, shards: int) -> tuple[int, int]:
    """The ids, from the first up to but not including the second, that fall to one shard."""
    return ID_LIMIT * shard // shards, ID_LIMIT * (shard + 1) // shards


def scramble(ids: NDArray[np.int64], salt: str) -> NDArray[np.uint64]:
    """Random-looking sort keys for ids; each salt gives another order (SplitMix64's mixer)."""
    mixed = ids.astype(np.uint64) ^ np.uint64(text_id(salt))
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    keys: NDArray[np.uint64] = mixed ^ (mixed >> np.uint64(31))
    return keys
