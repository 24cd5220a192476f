"""From the options of `lexloom senses` to lines for the file of edits."""

from collections.abc import Sequence
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.senses.drafting.edits import (
    DEFINE,
    DROP,
    EXAMPLE,
    MERGE,
    MOVE,
    RENAME,
    SPLIT,
    Edit,
    marked,
)
from lexloom.terminal.options import Options

Row = dict[str, Any]


def sense_of(entry: Row, number: object) -> Row:
    count = len(entry["senses"])
    if str(number) not in map(str, range(1, count + 1)):
        has = f"the senses 1 to {count}" if count > 1 else "only one"
        raise LexloomError(f"'{entry['word']}' has no sense '{number}'. It has {has}.")
    return dict(entry["senses"][int(str(number)) - 1])


def edits_from(options: Options, entry: Row, uses: Sequence[Row]) -> list[Edit]:
    """`uses` are the concordance's lines, in its order."""
    word = entry["word"]

    def shown(use: Row) -> str:
        return marked(use["text"], use["start"], use["end"])

    def typical(number: object, but: Sequence[Row] = ()) -> str:
        sense = sense_of(entry, number)["sense"]
        if use := next((x for x in uses if x["sense"] == sense and x not in but), None):
            return shown(use)
        raise LexloomError(f"That would leave sense {sense} without a line.")

    def lines(numbers: Sequence[int]) -> list[Row]:
        if not numbers or max(numbers) > len(uses):
            raise LexloomError(
                f"Name lines from 1 to {len(uses)}, as 'lexloom concordance {word}' numbers them."
            )
        return [uses[number - 1] for number in dict.fromkeys(numbers)]

    if options.merge:
        first, *others = dict.fromkeys(map(typical, sorted(options.merge)))
        if not others:
            raise LexloomError("--merge takes two senses or more, as in --merge 1 3.")
        return [Edit(word, MERGE, first, other) for other in others]
    if options.drop:
        if len(dropped := dict.fromkeys(map(typical, options.drop))) == len(entry["senses"]):
            raise LexloomError(f"That would leave '{word}' without a sense.")
        return [Edit(word, DROP, anchor) for anchor in dropped]
    if options.split:
        first, *others = map(shown, apart := lines(options.split))
        split = Edit(word, SPLIT, typical(apart[0]["sense"], apart), first)
        return [split, *(Edit(word, MOVE, other, first) for other in others)]
    if options.move:
        moved = lines(options.move)
        return [Edit(word, MOVE, shown(use), typical(options.to, moved)) for use in moved]
    if options.examples:
        return [Edit(word, EXAMPLE, shown(use)) for use in lines(options.examples)]
    action, (number, text) = (
        (RENAME, options.rename) if options.rename else (DEFINE, options.define)
    )
    if not text.strip():
        raise LexloomError(f"The {'label' if options.rename else 'definition'} is empty.")
    return [Edit(word, action, typical(number), " ".join(text.split()))]
