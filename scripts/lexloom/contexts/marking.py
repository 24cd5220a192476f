"""A word marked in its text by square brackets: "a [bright] student"."""

import re
from pathlib import Path
from typing import NamedTuple

from lexloom.files.errors import LexloomError
from lexloom.files.text import is_binary, read_lines

_PARTS = re.compile(r"(\\[\[\]]|[\[\]])")


class Marked(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @classmethod
    def alone(cls, word: str, after: str = "") -> "Marked":
        return cls(word + after, 0, len(word))

    def replaced(self, word: str) -> "Marked":
        text = self.text[: self.start] + word + self.text[self.end :]
        return Marked(text, self.start, self.start + len(word))

    def near(self, side: int) -> "Marked":
        """With no more than `side` words on each side."""
        left = re.findall(r"\S+\s*", self.text[: self.start])[-side:]
        right = re.findall(r"\s*\S+", self.text[self.end :])[:side]
        start = sum(map(len, left))
        return Marked("".join([*left, self.word, *right]), start, start + len(self.word))

    def __str__(self) -> str:
        return f"{self.text[: self.start]}[{self.word}]{self.text[self.end :]}"


def unmark(marked: str) -> Marked:
    r"""The text without its one pair of brackets. `\[` and `\]` stand for real ones."""
    text, brackets, places = "", "", []
    for part in _PARTS.split(marked):
        if part in ("[", "]"):
            brackets += part
            places.append(len(text))
        else:
            text += part[1] if part in ("\\[", "\\]") else part
    if brackets != "[]":
        pairs = brackets.count("[]")
        fault = "no brackets" if not brackets else "brackets that do not pair"
        if pairs * 2 == len(brackets) > 0:
            fault = f"{pairs} pairs of brackets"
        raise LexloomError(
            f'{marked!r:.80} has {fault}. Mark one word, as in "a [bright] student", and write '
            r"other brackets as \[ and \]."
        )
    inside = text[places[0] : places[1]]
    if not any(map(str.isalnum, inside)):
        raise LexloomError(f"The brackets in {marked!r:.80} hold no word.")
    start = places[1] - len(inside.lstrip())
    return Marked(text, start, start + len(inside.strip()))


def read_marked(path: Path) -> list[str]:
    """The marked texts of a file, one a line. All are checked before any work starts."""
    if is_binary(path):
        raise LexloomError(f"{path} is not a text file.")
    texts = []
    for number, line in enumerate(read_lines(path, composed=False), 1):
        if line.strip():
            try:
                unmark(line)
            except LexloomError as error:
                raise LexloomError(f"{path}, line {number}: {error}") from None
            texts.append(line)
    if not texts:
        raise LexloomError(f"{path} holds no sentence.")
    return texts
