"""The review's questions and keys."""

import shutil
from collections.abc import Callable

from lexloom.terminal.keys import pressed
from lexloom.terminal.layout import wrapped
from lexloom.thesaurus.decisions_file import REJECTED
from lexloom.thesaurus.lookup import Entry
from lexloom.thesaurus.relations.table import RELATIONS, SAME, Related
from lexloom.thesaurus.review.session import Session

_RETYPE = {str(number): name for number, name in enumerate(RELATIONS, 1)}
_SIDE = 130  # characters on each side of the word


def ask(session: Session, entry: Callable[[str], Entry]) -> None:
    with pressed([*"ynsuq ", *_RETYPE]) as keys:
        _show(session, entry)
        for key in keys:
            if key == "q":
                return
            if key == "u" and session.answers:
                session.undo()
                _say("Undone.")
            elif key != "u" and (pair := session.pair):
                verdict = {"y": _accepted(pair), "n": REJECTED, **_RETYPE}.get(key)
                saved = session.answer(verdict)
                elsewhere = " (decided elsewhere meanwhile)" if saved != verdict else ""
                _say(f"{pair.word} / {pair.neighbour}: {saved or 'skipped'}{elsewhere}")
            else:
                continue
            _show(session, entry)


def _accepted(pair: Related) -> str:
    return pair.relation if pair.relation in SAME else SAME[0]


def _show(session: Session, entry: Callable[[str], Entry]) -> None:
    print("\n" + "─" * _width())
    if not (pair := session.pair):
        _say("That was the last pair.  u undo  q quit")
        return
    place = f"{session.place + 1:,} of {len(session.pairs):,}"
    _say(f"{place}: do '{pair.word}' and '{pair.neighbour}' mean the same?")
    _say(f"Chance: {pair.confidence:.0%}. The run's guess: {pair.relation}.")
    for own in map(entry, (pair.word, pair.neighbour)):
        print()
        _say(f"{own.word} (frequency {own.frequency:,})", "  ")
        for x in own.examples[:1]:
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
