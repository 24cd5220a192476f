"""Where each word occurs with each of its dependency-words."""

import json
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from lexloom.files.errors import LexloomError
from lexloom.substitution.dependencies import Parse
from lexloom.substitution.word_ids import TOKEN, UNKNOWN, Ids, Text, Words, write_ids

_ARRAYS, _NAMES = "pairs.safetensors", "pairs.json"


def pair_name(form: str, dependency_word: str) -> str:
    """No token holds a space, so pairs and plain words can share a table."""
    return f"{form} {dependency_word}"


def write_pairs(parses: Iterable[Parse], words: Words, min_count: int, folder: Path) -> int:
    """Returns the number of pairs that are common enough."""
    lemmas: dict[str, int] = defaultdict(count().__next__)
    places, keys = array("q"), array("q")

    def sentences() -> Iterator[list[int]]:
        first = 0
        for parse in parses:
            tokens = list(TOKEN.finditer(parse.text))
            numbers = words.numbers(token[0] for token in tokens)
            around = dict(zip((tag[:2] for tag in parse.tags), parse.neighbours(), strict=True))
            for place, (token, number) in enumerate(zip(tokens, numbers, strict=True), first):
                if number != UNKNOWN and token[0][0].isalpha():
                    others = (parse.tags[n][2].lower() for n in around.get(token.span(), ()))
                    for lemma in dict.fromkeys(others):
                        places.append(place)
                        keys.append(number << 32 | lemmas[lemma])
            first += len(tokens)
            yield numbers

    write_ids(sentences(), folder)
    kinds, kind_of, counts = np.unique(keys, return_inverse=True, return_counts=True)
    if not (is_common := counts >= min_count).any():
        raise LexloomError(
            f"No word has the same dependency-word {min_count} times. Give more text, or lower "
            "substitution.pairs.min_count. Without substitution.parser, the corpus must be CoNLL-U."
        )
    kept, spelling = is_common[kind_of], list(lemmas)
    arrays = {
        "places": np.asarray(places)[kept],
        "pairs": (np.cumsum(is_common) - 1)[kind_of[kept]],
        "words": kinds[is_common] >> 32,
    }
    save_file(arrays, folder / _ARRAYS)
    keys_kept = kinds[is_common].tolist()
    names = [pair_name(words.forms[key >> 32], spelling[key & 0xFFFFFFFF]) for key in keys_kept]
    (folder / _NAMES).write_text(json.dumps(names), encoding="utf-8")
    return len(names)


class PairedText(Text):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        arrays = load_file(folder / _ARRAYS)
        self.names: list[str] = json.loads((folder / _NAMES).read_bytes())
        self.word_of: Ids = arrays["words"]
        self.counts: Ids = np.bincount(arrays["pairs"])
        self._pairs: Ids = arrays["pairs"]
        self._firsts = np.searchsorted(arrays["places"], np.arange(len(self.ids) + 1))

    def pairs_at(self, places: Ids) -> tuple[Ids, Ids, Ids]:
        """For each pair there: an index into `places`, its turn at that place, and its number."""
        firsts = self._firsts[places]
        sizes = self._firsts[places + 1] - firsts
        owners = np.repeat(np.arange(len(places)), sizes)
        turns = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        return owners, turns, self._pairs[firsts[owners] + turns]
