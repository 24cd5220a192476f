"""Dependency-words: a token's head and dependents, if they are content words."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexloom.corpus import store
from lexloom.corpus.passages import Tag
from lexloom.lexicon import function_words
from lexloom.lexicon.parts_of_speech import CONTENT, FROM_UNIVERSAL, NAME, UNKNOWN


class Parse(NamedTuple):
    text: str
    tags: list[Tag]
    heads: list[int]

    def neighbours(self) -> list[list[int]]:
        """For each token, the indexes of its dependency-words."""
        is_content = [_is_content(lemma, pos) for *_, lemma, pos in self.tags]
        found: list[list[int]] = [[] for _ in self.tags]
        for token, head in enumerate(self.heads):
            if head >= 0:
                found[token] += [head] * is_content[head]
                found[head] += [token] * is_content[token]
        return found

    def around(self, start: int, end: int) -> list[Tag]:
        """The dependency-words of a span, which may hold several tokens."""
        inside = {n for n, tag in enumerate(self.tags) if tag[0] < end and tag[1] > start}
        neighbours = self.neighbours()
        return [self.tags[n] for n in sorted({x for n in inside for x in neighbours[n]} - inside)]


def _is_content(lemma: str, pos: str) -> bool:
    if FROM_UNIVERSAL.get(pos) == UNKNOWN:  # a parse without tags
        return lemma.isalpha() and lemma.lower() not in function_words.ENGLISH
    return FROM_UNIVERSAL.get(pos) in (*CONTENT, NAME)


def read_parses(folders: Sequence[Path]) -> Iterator[Parse]:
    for texts, tags, heads in store.batches(folders, ["text", "tags", "heads"]):
        rows = zip(texts.to_pylist(), store.as_tags(tags), heads.to_pylist(), strict=True)
        yield from (Parse(text, tags, heads) for text, tags, heads in rows if tags and heads)
