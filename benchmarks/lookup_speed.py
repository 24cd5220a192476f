"""Seconds for one sentence, once the models are loaded: its substitutes, and its polar profile."""

import statistics
import time
from collections.abc import Callable

from timing import describe_machine

from lexloom import PolarSpace, Substituter

SENTENCES = [
    "She is a [bright] student.",
    "Ocean [waves] crash on the rocks.",
    "[Finally], the committee published its report on the state of the country's railways.",
    "Although nobody in the village had expected it, the old bridge that the Romans had built "
    "[withstood] the flood, while the new one, opened with speeches a year before, fell at once.",
    "They argued all night about who should pay the [bill]",
]


def report(name: str, look_up: Callable[[str], object]) -> None:
    seconds = []
    for sentence in ["A first [call] loads the models.", *SENTENCES]:
        start = time.perf_counter()
        look_up(sentence)
        seconds.append(time.perf_counter() - start)
    first, *later = seconds
    median = statistics.median(later)
    print(f"{name}: first {first:.1f} s, then {median:.2f} s, at most {max(later):.2f} s")


if __name__ == "__main__":
    print(describe_machine())
    report("substitutes", Substituter().substitute)
    report("profile", PolarSpace().profile)
