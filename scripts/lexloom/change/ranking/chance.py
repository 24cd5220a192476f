"""From the evidence on a word to the chance that it has changed. See resources/change/."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import expit

from lexloom.files.tree import ROOT

WEIGHTS_FILE = ROOT / "resources" / "change" / "chance.json"
CHANGED_ABOVE, STABLE_BELOW = 0.5, 1 / 3
FEWEST_FOR_STABLE, FEWEST_FOR_CHANGED = 20, 5  # uses in each period


def chance_of(evidence: Mapping[str, Any], kind: str) -> Any:
    """`kind` is a sense space, or `counts`."""
    weights = json.loads(WEIGHTS_FILE.read_bytes())[kind]
    return expit(
        weights["bias"] + sum(weights[name] * np.asarray(x) for name, x in evidence.items())
    )


def has_too_few(changed: bool, uses: int) -> bool:
    """A rare new sense is missed in few uses, so it takes more of them to call a word stable."""
    return uses < (FEWEST_FOR_CHANGED if changed else FEWEST_FOR_STABLE)


def is_close(chance: float) -> bool:
    return STABLE_BELOW <= chance <= CHANGED_ABOVE
