"""Periods with known change, made of SemCor's uses of words that the sense space never saw."""

import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexloom import SenseEncoder
from lexloom.contexts.marking import Marked
from lexloom.files.text import read_lines
from lexloom.lexicon.function_words import ENGLISH
from lexloom.sense_space.training.held_out import is_held_out

FEWEST, MOST, SIDE = 30, 160, 16  # uses of a word; words of context, as in a run
DEALS = 30  # for each word


class Tagged(NamedTuple):
    use: Marked
    sense: str
    is_fiction: bool


def read_words(semcor: Path) -> dict[tuple[str, str], list[Tagged]]:
    """By lemma and part of speech."""
    words = defaultdict(list)
    for row in map(json.loads, read_lines(semcor, composed=False)):
        for use in row["uses"]:
            lemma = use["lemma"].lower()
            if is_held_out(lemma) and lemma.isalpha() and lemma not in ENGLISH:
                marked = Marked(row["text"], use["start"], use["end"]).near(SIDE)
                is_fiction = bool(re.search("br-[k-r]", row["document"]))
                words[lemma, use["pos"]].append(Tagged(marked, use["synset"], is_fiction))
    frequent = sorted(word for word, uses in words.items() if len(uses) >= FEWEST)
    return {x: random.Random(0).sample(words[x], min(len(words[x]), MOST)) for x in frequent}


def encoded(words: dict[tuple[str, str], list[Tagged]], file: Path) -> list[np.ndarray]:
    if not file.exists():
        spans = [x.use for uses in words.values() for x in uses]
        np.save(file, SenseEncoder(precision="int8").embed(spans))
    return np.split(np.load(file), np.cumsum(list(map(len, words.values())))[:-1])


def deals(uses: list[Tagged], seed: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Some of the uses' numbers, and which of them are later.

    The periods differ in size, and in their share of fiction. In half of the deals, one sense is
    kept out of a period, and may be thinned out in the other.
    """
    lots, sizes = np.random.default_rng(seed), Counter(x.sense for x in uses)
    senses, is_fiction = np.array([x.sense for x in uses]), np.array([x.is_fiction for x in uses])
    for _ in range(DEALS):
        genre, size = lots.uniform(0, 3), lots.uniform(-1, 1)
        odds = np.exp(size + genre * (is_fiction - is_fiction.mean()))
        later = lots.random(len(uses)) < odds / (1 + odds)
        is_kept = lots.random(len(uses)) < lots.choice([1, 1, 1, 0.7, 0.4])
        if len(sizes) > 1 and lots.random() < 0.5:
            is_new = senses == lots.choice([x for x, n in sizes.items() if n >= 3] or [*sizes])
            later |= is_new
            is_kept &= ~is_new | (lots.random(len(uses)) < lots.uniform(0.2, 1.5))
        if min(np.sum(is_kept & later), np.sum(is_kept & ~later)) >= 4:
            yield np.flatnonzero(is_kept), later[is_kept]


def truth(senses: list[str], later: np.ndarray) -> tuple[bool, float]:
    """As in DWUG: whether a sense is all but absent from a period, and the shares' distance."""
    from scipy.spatial.distance import jensenshannon

    table = np.zeros((len(set(senses)), 2))
    np.add.at(table, (np.unique(senses, return_inverse=True)[1], later.astype(int)), 1)
    absent, attested = (table.sum(0) / 100).round(), (table.sum(0) / 10).round().clip(3, 5)
    changed = ((table <= absent) & (table >= attested)[:, ::-1]).any()
    return bool(changed), float(np.nan_to_num(jensenshannon(*table.T, base=2)))
