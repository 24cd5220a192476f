"""From the senses or lines that a user chose, by their numbers, to rows for the file of edits."""

from collections.abc import Sequence
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.senses.drafting.edits import DROP, EXAMPLE, MERGE, MOVE, RENAME, SPLIT, Edit, marked
from lexloom.senses.drafting.tables import Row, span


def sense_number(entry: Row, number: object) -> int:
    count = len(entry["senses"])
    if str(number) not in map(str, range(1, count + 1)):
        has = f"the senses 1 to {count}" if count > 1 else "only one"
        raise LexloomError(f"'{entry['word']}' has no sense '{number}'. It has {has}.")
    return int(str(number))


def edits_for(
    entry: Row, uses: Sequence[Row], action: str, chosen: Sequence[Any], value: str | None
) -> list[Edit]:
    """`uses` are the concordance's lines. `value` is a text, or the sense that lines move to."""
    word = entry["word"]

    def shown(use: Row) -> str:
        return marked(*span(use))

    def typical(number: object, but: Sequence[Row] = ()) -> str:
        sense = sense_number(entry, number)
        if use := next((x for x in uses if x["sense"] == sense and x not in but), None):
            return shown(use)
        raise LexloomError(f"That would leave sense {sense} without a line.")

    def lines(numbers: Sequence[int]) -> list[Row]:
        if not numbers or max(numbers) > len(uses):
            raise LexloomError(
                f"Name lines from 1 to {len(uses)}, as 'lexloom concordance {word}' numbers them."
            )
        return [uses[number - 1] for number in dict.fromkeys(numbers)]

    if action == MERGE:
        first, *others = dict.fromkeys(map(typical, sorted(chosen)))
        if not others:
            raise LexloomError("--merge takes two senses or more, as in --merge 1 3.")
        return [Edit(word, MERGE, first, other) for other in others]
    if action == DROP:
        if len(dropped := dict.fromkeys(map(typical, chosen))) == len(entry["senses"]):
            raise LexloomError(f"That would leave '{word}' without a sense.")
        return [Edit(word, DROP, anchor) for anchor in dropped]
    if action == SPLIT:
        first, *others = map(shown, apart := lines(chosen))
        split = Edit(word, SPLIT, typical(apart[0]["sense"], apart), first)
        return [split, *(Edit(word, MOVE, other, first) for other in others)]
    if action == MOVE:
        moved = lines(chosen)
        return [Edit(word, MOVE, shown(use), typical(value, moved)) for use in moved]
    if action == "examples":
        return [Edit(word, EXAMPLE, shown(use)) for use in lines(chosen)]
    if not (text := " ".join((value or "").split())):
        raise LexloomError(f"The {'label' if action == RENAME else 'definition'} is empty.")
    return [Edit(word, action, typical(chosen[0]), text)]
