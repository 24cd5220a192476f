"""Telling change from noise, by the same method run on shuffled periods (Dubossarsky et al. 2017).

Rare words move more by chance, so each word is compared with words of about its frequency.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from lexloom.change.ranking.candidates import Candidate
from lexloom.change.ranking.measures import Measure

_PEERS = 200
_FEWEST_FOR_DRIFT = 100  # a short list of targets does not show what is usual
_MAD_TO_DEVIATION = 1.4826
_BEYOND_NOISE = 3.0  # deviations
Floats = NDArray[np.float64]


def usual(evidence: Floats, values: Floats, at: Floats) -> tuple[Floats, Floats]:
    """The centre and spread of the values of words with about this much evidence.

    A parabola in log-log space takes out the trend; what is left is summed up locally, by
    medians, so that the words that did change hardly count.
    """
    x, wanted = np.log(evidence), np.log(at)
    order = np.argsort(x, kind="stable")
    x, y = x[order], np.log(np.maximum(values[order], 1e-9))
    degree = min(len(np.unique(x)) - 1, len(x) // 15, 2)
    trend = np.polyfit(x, y, degree)
    rest = y - np.polyval(trend, x)
    size = min(_PEERS, len(x))
    windows = np.lib.stride_tricks.sliding_window_view(rest, size)
    centres = np.median(windows, axis=1)
    spreads = np.median(np.abs(windows - centres[:, None]), axis=1) * _MAD_TO_DEVIATION
    window = np.clip(np.searchsorted(x, wanted) - size // 2, 0, len(windows) - 1)
    centre = np.exp(np.polyval(trend, np.clip(wanted, x[0], x[-1])) + centres[window])
    return centre, centre * np.maximum(spreads[window], 1e-6)


def _stands_out(evidence: Floats, distance: Floats, threshold: float) -> NDArray[np.bool_]:
    """Whether each word moved by `threshold` deviations more than those of its frequency."""
    if len(distance) < _FEWEST_FOR_DRIFT:
        return np.ones(len(distance), bool)
    drift, spread = usual(evidence, distance, evidence)
    return distance > drift + threshold * spread


def judge(
    distances: Mapping[Candidate, float],
    shuffled: Mapping[Candidate, float],
    *,
    threshold: float,
    rank_by_excess: bool,
) -> dict[str, Measure]:
    """A word has changed if it moved far more than by chance, and more than most words did.

    The second test is needed since two real periods differ in genre, topic and noise, and that
    moves every word. `threshold` is in deviations above the usual. With nothing `shuffled`, no
    word is judged.
    """
    if not distances or not shuffled:
        return {word.word: Measure(distance) for word, distance in distances.items()}
    evidence, distance = np.array([(word.evidence, x) for word, x in distances.items()]).T
    chance_evidence, chance = np.array([(word.evidence, x) for word, x in shuffled.items()]).T
    noise, noise_spread = usual(chance_evidence, chance, evidence)
    changed = distance > noise + _BEYOND_NOISE * noise_spread
    changed &= _stands_out(evidence, distance, threshold)
    scores = distance - noise if rank_by_excess else distance
    rows = map(Measure, scores.tolist(), noise.tolist(), changed.tolist())
    return {word.word: row for word, row in zip(distances, rows, strict=True)}
