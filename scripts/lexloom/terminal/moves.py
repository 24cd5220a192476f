"""What moved between two runs: the form in which a branch answers `diff`, and its text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.terminal.layout import columns, printable

Row = dict[str, Any]


class Side(NamedTuple):
    """A branch's folder in one of the two runs, and the method to compare."""

    folder: Path
    method: str


class Moves(NamedTuple):
    """The moves of one kind. The rows are also what JSON shows."""

    rows: list[Row]  # the clearest first
    lines: Callable[[Sequence[Row]], list[str]]  # of the rows that are shown
    remark: str = ""  # beside their count


class Comparison(NamedTuple):
    limits: dict[str, float]  # what was asked of a row, by the option's name
    moves: dict[str, Moves]  # by kind, as in `new_words`
    notes: Sequence[str] = ()


def of_words(noun: str, old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, Moves]:
    """From each run's frequencies: the words that only one of them has, the commonest first."""

    def only(these: Mapping[str, int], other: Mapping[str, int]) -> Moves:
        words = sorted(these.keys() - other.keys(), key=lambda word: (-these[word], word))
        return Moves([{"word": word, "frequency": these[word]} for word in words], _word_lines)

    return {f"new_{noun}": only(new, old), f"lost_{noun}": only(old, new)}


def _word_lines(rows: Sequence[Row]) -> list[str]:
    return columns([[row["word"], f"{row['frequency']:,}×"] for row in rows], right=[1])


def counts_text(moves: Mapping[str, Moves]) -> str:
    rows = [[_title(kind), f"{len(x.rows):,}", x.remark] for kind, x in moves.items()]
    return _indented(columns(rows, right=[1]))


def list_texts(moves: Mapping[str, Moves], most: int | None) -> Iterator[str]:
    for kind, of_kind in moves.items():
        if shown := of_kind.rows[:most]:
            part = f" ({len(shown)} of {len(of_kind.rows):,})" * (len(shown) < len(of_kind.rows))
            yield f"{_title(kind).capitalize()}{part}:\n{_indented(of_kind.lines(shown))}"


def _title(kind: str) -> str:
    return kind.replace("_", " ")


def _indented(lines: Sequence[str]) -> str:
    return "\n".join(f"  {printable(line)}" for line in lines)
