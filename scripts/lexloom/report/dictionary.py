"""All branches' words as one dictionary: an index, and the entries in compressed blocks.

The page reads the index as it opens, and a block when one of its words is asked for. A branch gives
a list of mappings with a `word` and the `data` that its script draws. They may have a `pos`, a
`frequency` with what was `counted`, `forms` to show and `aliases`, which are only searched. Several
may share their word. A word of which all say `is_name` gives way to one that has it as a form.
"""

import base64
import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

Entry = Mapping[str, Any]
_BLOCK = 200  # words
_HEAD = ("pos", "frequency", "counted", "forms", "language")


def pack(entries: Mapping[str, Iterable[Entry]]) -> tuple[dict[str, Any], list[str]]:
    """The index, and the blocks. Where branches differ on a word's head, the first counts."""
    merged: dict[str, dict[str, Any]] = defaultdict(lambda: {"parts": defaultdict(list)})
    spellings: dict[str, set[str]] = defaultdict(set)
    ordinary = set()
    for branch, its_entries in entries.items():
        for entry in its_entries:
            whole = merged[word := entry["word"]]
            whole["parts"][branch].append(entry["data"])
            whole |= {x: entry[x] for x in _HEAD if entry.get(x) and x not in whole}
            if not entry.get("is_name"):
                ordinary.add(word)
            spellings[word].update(entry.get("forms", ()), entry.get("aliases", ()))
    words = sorted(merged, key=lambda word: (word.casefold(), word))
    index = {
        "words": words,
        "frequency": [merged[word].get("frequency", 0) for word in words],
        "forms": [sorted(spellings[word] - {word}) for word in words],
        "names": sorted(merged.keys() - ordinary),
        "block": _BLOCK,
    }
    blocks = (words[first : first + _BLOCK] for first in range(0, len(words), _BLOCK))
    return index, [compressed([merged[word] for word in block]) for block in blocks]


def compressed(value: Any) -> str:
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
