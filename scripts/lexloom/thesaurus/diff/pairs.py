"""The pairs that one run's export holds and the other's lacks, and those of another relation."""

from collections.abc import Collection, Sequence

import numpy as np

from lexloom.terminal.moves import Row
from lexloom.thesaurus.decisions_file import Pair, Sheet, ordered
from lexloom.thesaurus.diff.links import UNLISTED, Keys, Links
from lexloom.thesaurus.export import choice, minor_senses
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations.table import FILE, RELATIONS, SAME, converse

SLIGHT = 0.1  # a pair that moves by less has only wobbled across the limit
_CONVERSE = np.array([RELATIONS.index(converse(name)) for name in RELATIONS])


class Export:
    """A run's pairs for a search engine, before users' decisions, and what it says of any pair."""

    def __init__(self, run: Published, method: str, limits: choice.Limits, keys: Keys) -> None:
        rules = choice.choose(run, method, limits)
        self.held = {ordered(*pair) for pair in minor_senses.held_back(rules, run, quiet=True)}
        self.pairs = {ordered(*pair) for pair in rules} - self.held
        self.words, self._keys = set(run.column("frequency")), keys
        if run.has_relations(method):
            self.measure, name, more = "confidence", FILE, ["relation", "relation_confidence"]
        else:
            self.measure, name, more = "score", "neighbours.parquet", []
        self._links = Links(run, f"{method}/{name}", keys, [self.measure, *more])

    def states(self, pairs: Sequence[Pair]) -> list[Row | None]:
        """None where neither word lists the other."""
        keys = self._keys.of(pairs)
        ways = (self._links.find(x).tolist() for x in (keys, self._keys.turned(keys)))
        return list(map(self._state, *ways))

    def _state(self, forth: int, back: int) -> Row | None:
        if not (rows := [row for row in (forth, back) if row != UNLISTED]):
            return None
        own = self._links.columns
        state: Row = {x: round(float(own[x][rows].min()), 6) for x in own if x != "relation"}
        if "relation" in own:
            name = RELATIONS[own["relation"][rows[0]]]
            state = {"relation": converse(name) if forth == UNLISTED else name} | state
        return state

    def disputed(self, other: "Export", confidence: float) -> set[Pair]:
        """The pairs of which both runs are sure, each of another relation."""
        own, theirs = self._links.columns, other._links.columns
        lowest = np.float32(confidence)
        sure = np.flatnonzero(own["relation_confidence"] >= lowest)
        keys, relations = self._links.keys[sure], own["relation"][sure]
        found: set[Pair] = set()
        for way, names in ((keys, relations), (self._keys.turned(keys), _CONVERSE[relations])):
            listed = np.flatnonzero((rows := other._links.find(way)) != UNLISTED)
            differs = theirs["relation"][rows[listed]] != names[listed]
            differs &= theirs["relation_confidence"][rows[listed]] >= lowest
            found |= {ordered(*pair) for pair in self._keys.pairs(way[listed[differs]])}
        return found


def moved(
    old: Export, new: Export, confidence: float | None, decided: Sheet
) -> dict[str, list[Row]]:
    """Each pair is of one kind only. Those that need no review come last."""
    found = {}
    for kind, own, other in (("new_pairs", new, old), ("lost_pairs", old, new)):
        rows = _rows(own.pairs - other.pairs, old, new, decided)
        for row in rows:
            row["cause"] = _cause(row, other, confidence)
        found[kind] = sorted(rows, key=lambda row: _place(row, own.measure))
    if confidence is not None:
        pairs = (old.disputed(new, confidence) - (old.pairs ^ new.pairs)) | (old.pairs & new.pairs)
        rows = _rows(pairs, old, new, decided)
        found["changed_relations"] = sorted(
            (row for row in rows if row["old"]["relation"] != row["new"]["relation"]),
            key=lambda row: (
                bool(row["decision"]),
                -min(row[run]["relation_confidence"] for run in ("old", "new")),
            ),
        )
    return found


def _rows(pairs: Collection[Pair], old: Export, new: Export, decided: Sheet) -> list[Row]:
    listed = sorted(pairs)
    return [
        {"word": a, "neighbour": b, "old": before, "new": after, "decision": decided.get(a, b)}
        for (a, b), before, after in zip(
            listed, old.states(listed), new.states(listed), strict=True
        )
    ]


def _cause(row: Row, lacking: Export, confidence: float | None) -> str:
    """Why one of the two exports lacks the pair."""
    pair = row["word"], row["neighbour"]
    if not lacking.words.issuperset(pair):
        return "word"
    if pair in lacking.held:
        return "minor_sense"
    if not (row["old"] and row["new"]):
        return "unlisted"
    states = row["old"], row["new"]
    if confidence is not None and all(
        x["relation"] in SAME and x["confidence"] >= confidence for x in states
    ):
        return "excluded"  # as listed antonyms, or as inflections
    return "slight" if _size(row, lacking.measure) < SLIGHT else lacking.measure


def _size(row: Row, measure: str) -> float:
    before, after = (row[run][measure] if row[run] else 0.0 for run in ("old", "new"))
    return round(abs(float(after - before)), 6)


def _place(row: Row, measure: str) -> tuple[bool, bool, bool, float]:
    is_gone = row["cause"] == "word" and not row["new"]
    return bool(row["decision"]), is_gone, row["cause"] == "slight", -_size(row, measure)
