"""Solr's synonym syntax, which Elasticsearch shares: `a, b` is a group, `a => b, c` a mapping."""

import re
from collections.abc import Iterable


def write_mapping(word: str, others: Iterable[str]) -> str:
    """A mapping replaces its word, so the word stands on both sides."""
    first, *rest = (re.sub(r"[\\,=]|^#", r"\\\g<0>", x) for x in (word, *others))
    return f"{first} => {', '.join([first, *rest])}"


def is_mapping(line: str) -> bool:
    return len(_split(line, "=>")) > 1


def read_sides(line: str) -> list[list[str]]:
    """The words on each side of a line's arrows."""
    return [
        [re.sub(r"\\(.)", r"\1", word).strip() for word in _split(side, ",") if word.strip()]
        for side in _split(line, "=>")
    ]


def _split(text: str, mark: str) -> list[str]:
    """At each `mark` that no backslash escapes."""
    cuts = [found for found in re.finditer(rf"\\.|{mark}", text) if found[0] == mark]
    starts, ends = [0, *(x.end() for x in cuts)], [*(x.start() for x in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]
