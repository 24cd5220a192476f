"""Choosing where to compute."""

import os
import re
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.files.errors import LexloomError
from lexloom.terminal.progress import notice, warn

if TYPE_CHECKING:
    import torch

_GPU_DRIVERS = ("nvidiactl", "nvmap", "dxg", "kfd")  # NVIDIA, its Jetson, WSL, AMD
_held: list[object] = []  # locks last as long as the process


def device_kind(name: str = "auto") -> str:
    """cpu, cuda or mps. Where there can be no GPU, this spares importing torch."""
    may_have_gpu = sys.platform != "linux" or any(Path("/dev", x).exists() for x in _GPU_DRIVERS)
    is_cpu = name == "cpu" or (name == "auto" and not may_have_gpu)
    return "cpu" if is_cpu else resolve_device(name).type


def resolve_device(name: str = "auto") -> "torch.device":
    import torch

    available = {
        "cuda": name.partition(":")[0] in ("auto", "cuda") and bool(_usable_cards()),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    usable = [kind for kind, present in available.items() if present]
    if name == "auto":
        return torch.device(usable[0])
    if name.partition(":")[0] not in usable:
        mend = " A card needs a driver that fits this torch." * name.startswith("cuda")
        raise LexloomError(
            f"The device '{name}' is not available here. Choose from: auto, {', '.join(usable)}."
            + mend
        )
    return torch.device(name)


@cache
def _usable_cards() -> list[int]:
    """torch finds cards that it has no code for, and would fail on them at the first operation."""
    import torch

    if not torch.cuda.is_available():
        return []
    built = re.findall(r"(?:sm|compute)_(\d+)(\d)", " ".join(torch.cuda.get_arch_list()))
    oldest = min(((int(major), int(minor)) for major, minor in built), default=(0, 0))
    cards = range(torch.cuda.device_count())
    usable = [card for card in cards if torch.cuda.get_device_capability(card) >= oldest]
    if not usable:
        warn(
            f"This torch is too new for the {torch.cuda.get_device_name()}. To use that card, "
            "install PyTorch's build for CUDA 12.6 (cu126), which has code for older cards."
        )
    return usable


def claim_device(name: str = "auto") -> "torch.device":
    """Like `resolve_device`, but waits for a GPU that no other job of this user holds.

    Snakemake counts GPUs but hands out no ids. Locks go by a card's UUID, as a cluster's scheduler
    shows each job its own card as number 0.
    """
    import torch

    device = resolve_device(name)
    if device.type != "cuda" or device.index is not None:
        return device
    cards = _usable_cards()
    names = [str(torch.cuda.get_device_properties(card).uuid) for card in cards]
    index = cards[claim_one(names, Path(tempfile.gettempdir()))]
    torch.cuda.set_device(index)
    return torch.device("cuda", index)


def claim_one(names: list[str], folder: Path) -> int:
    """The index of the first name that no other process holds; waits if all are held."""
    from filelock import FileLock, Timeout

    is_told = False
    while True:
        for index, name in enumerate(names):
            lock = FileLock(folder / f"lexloom-{os.getuid()}-{name}.lock")
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            _held.append(lock)
            return index
        if not is_told:
            notice("Waiting for a GPU: other jobs of yours hold them all.")
            is_told = True
        time.sleep(0.5)
