"""Solr's synonym syntax, which Elasticsearch shares: `a, b` is a group, `a => b, c` a mapping."""

import json
import re
from collections.abc import Iterable, Mapping

from lexloom.terminal.progress import warn

API_LIMIT = 10_000  # rules in one of Elasticsearch's synonym sets


def write_mapping(word: str, others: Iterable[str]) -> str:
    """A mapping replaces its word, so the word stands on both sides."""
    return f"{escaped(word)} => {', '.join(map(escaped, (word, *others)))}"


def write_set(mappings: Mapping[str, Iterable[str]]) -> str:
    """The body of Elasticsearch's `PUT _synonyms/NAME`."""
    entries = [{"id": x, "synonyms": write_mapping(x, y)} for x, y in mappings.items()]
    if len(entries) > API_LIMIT:
        warn(
            f"these are {len(entries):,} rules, and a synonym set holds {API_LIMIT:,}. Keep fewer "
            "pairs, or use the format 'elasticsearch', whose file has no limit."
        )
    return json.dumps({"synonyms_set": entries}, ensure_ascii=False, indent=2) + "\n"


def escaped(word: str) -> str:
    return re.sub(r"[\\,=]|^#", r"\\\g<0>", word)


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
