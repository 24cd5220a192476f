"""Choosing where to compute."""

import os
import tempfile
import time
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from lexloom.files.errors import LexloomError

_held: list[object] = []  # locks last as long as the process


def resolve_device(name: str = "auto") -> torch.device:
    available = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    usable = [kind for kind, present in available.items() if present]
    if name == "auto":
        return torch.device(usable[0])
    if name.partition(":")[0] not in usable:
        raise LexloomError(
            f"The device '{name}' is not available here. Choose from: auto, {', '.join(usable)}."
        )
    return torch.device(name)


def claim_device(name: str = "auto") -> torch.device:
    """Like `resolve_device`, but waits for a GPU that no other job of this user holds.

    Snakemake counts GPUs but hands out no ids. Locks go by a card's UUID, as a cluster's scheduler
    shows each job its own card as number 0.
    """
    device = resolve_device(name)
    if device.type != "cuda" or device.index is not None:
        return device
    cards = range(torch.cuda.device_count())
    names = [str(torch.cuda.get_device_properties(card).uuid) for card in cards]
    index = claim_one(names, Path(tempfile.gettempdir()))
    torch.cuda.set_device(index)
    return torch.device("cuda", index)


def claim_one(names: list[str], folder: Path) -> int:
    """The index of the first name that no other process holds; waits if all are held."""
    while True:
        for index, name in enumerate(names):
            lock = FileLock(folder / f"lexloom-{os.getuid()}-{name}.lock")
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            _held.append(lock)
            return index
        time.sleep(0.5)
