"""The review's questions and keys."""

import shutil
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from lexloom.pairs.decisions_file import REJECTED, decide, read
from lexloom.pairs.relations import RELATIONS, SAME, Related
from lexloom.terminal.keys import pressed
from lexloom.terminal.layout import wrapped
from lexloom.thesaurus.lookups.lookup import Thesaurus

_RETYPE = {str(number): name for number, name in enumerate(RELATIONS, 1)}
_SIDE = 130  # characters on each side of the word


def ask(pairs: Sequence[Related], path: Path, thesaurus: Thesaurus) -> int:
    """Saves each answer at once, unless another session was quicker. Returns how many it saved."""
    place, answers = 0, list[tuple[int, str | None]]()  # None is a skip
    decided = read(path, words := thesaurus.words)

    def change(pair: Related, old: str | None, new: str | None) -> bool:
        nonlocal decided
        is_saved, decided = decide(path, words, pair[:2], old, new)
        return is_saved

    with pressed([*"ynsuq ", *_RETYPE]) as keys:
        _show(pairs, place, thesaurus)
        for key in takewhile(lambda key: key != "q", keys):
            if key == "u" and answers:
                place, verdict = answers.pop()
                if verdict:
                    change(pairs[place], verdict, None)
                _say("Undone.")
            elif key != "u" and place < len(pairs):
                pair = pairs[place]
                verdict = {"y": _accepted(pair), "n": REJECTED, **_RETYPE}.get(key)
                is_saved = verdict and change(pair, None, verdict)
                answers.append((place, verdict if is_saved else None))
                saved = decided.get(pair.word, pair.neighbour)
                elsewhere = " (decided elsewhere meanwhile)" if saved != verdict else ""
                _say(f"{pair.word} / {pair.neighbour}: {saved or 'skipped'}{elsewhere}")
                later = range(place + 1, len(pairs))
                place = next((n for n in later if not decided.get(*pairs[n][:2])), len(pairs))
            else:
                continue
            _show(pairs, place, thesaurus)
    return sum(verdict is not None for _, verdict in answers)


def _accepted(pair: Related) -> str:
    return pair.relation if pair.relation in SAME else SAME[0]


def _show(pairs: Sequence[Related], place: int, thesaurus: Thesaurus) -> None:
    print("\n" + "─" * _width())
    if place == len(pairs):
        _say("That was the last pair.  u undo  q quit")
        return
    pair = pairs[place]
    _say(f"{place + 1:,} of {len(pairs):,}: do '{pair.word}' and '{pair.neighbour}' mean the same?")
    _say(f"Chance: {pair.confidence:.0%}. The run's guess: {pair.relation}.")
    for shown in map(thesaurus.entry, (pair.word, pair.neighbour)):
        print()
        _say(f"{shown.word} (frequency {shown.frequency:,})", "  ")
        for x in shown.examples[:1]:
            left = "…" * (x.start > _SIDE) + x.text[: x.start][-_SIDE:]
            right = x.text[x.end :][:_SIDE] + "…" * (len(x.text) - x.end > _SIDE)
            _say(f"{left}[{x.text[x.start : x.end]}]{right}", "    ")
    print()
    _say(f"What '{pair.neighbour}' is to '{pair.word}':")
    _say("  ".join(f"{key}\N{NO-BREAK SPACE}{name}" for key, name in _RETYPE.items()), "  ")
    _say(f"y yes ({_accepted(pair)})  n no  s skip  u undo  q quit")


def _width() -> int:
    return min(shutil.get_terminal_size().columns or 80, 100) - 1


def _say(text: str, indent: str = "") -> None:
    lines = wrapped(text, max(_width() - len(indent), 20))
    print(*(indent + x.replace("\N{NO-BREAK SPACE}", " ") for x in lines), sep="\n", flush=True)
