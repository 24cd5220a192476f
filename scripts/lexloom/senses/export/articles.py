"""An entry as dictionary editors take it: an article for each part of speech and each phrase."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexloom.files.xml import identifier
from lexloom.senses.drafting.tables import Row


class Article(NamedTuple):
    id: str
    word: str
    pos: str
    frequency: int
    forms: list[str]  # beside the word itself
    senses: list[Row]
    phrases: list["Article"]

    def numbered(self) -> Iterator[tuple[str, Row]]:
        return ((f"{self.id}.{n}", sense) for n, sense in enumerate(self.senses, 1))


def articles(entries: Sequence[Row]) -> Iterator[Article]:
    for entry in entries:
        word = entry["word"]
        for part in entry["parts"]:
            name, pos = identifier(part["pos"], word), part["pos"]
            phrases = [
                Article(f"{name}.phrase{n}", x["phrase"], x["pos"], x["frequency"], [], [x], [])
                for n, x in enumerate(entry["phrases"], 1)
                if x["under"] == pos
            ]
            forms = [form for form in part["forms"] if form != word.lower()]
            senses = [sense for sense in entry["senses"] if sense["pos"] == pos]
            yield Article(name, word, pos, part["frequency"], forms, senses, phrases)


def collocations(sense: Row) -> Iterator[tuple[str, str]]:
    """Each one's relation and text."""
    for group in sense.get("sketch", ()):
        yield from ((group["relation"], x["phrase"]) for x in group["collocates"])
