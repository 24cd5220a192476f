"""The pairs that one run's export holds and the other's lacks, and those of another relation."""

from collections import Counter
from collections.abc import Collection, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from lexloom.pairs.decisions_file import Decisions
from lexloom.pairs.relations import SAME, Pair, converse, ordered
from lexloom.terminal.layout import columns
from lexloom.terminal.moves import Moves, Row
from lexloom.thesaurus.export import minor_senses
from lexloom.thesaurus.export.choice import Limits, choose
from lexloom.thesaurus.published import Published

SLIGHT = 0.1  # a pair that moves by less has only wobbled across the limit
_REASONS = {
    "minor_sense": "minor sense",
    "slight": "slight move",
    "excluded": "antonym or inflection",
}
_PAIR = pa.schema({"word": pa.string(), "neighbour": pa.string()})


class _Export:
    """A run's pairs for a search engine, before users' decisions, and what it says of any pair."""

    def __init__(self, run: Published, limits: Limits) -> None:
        self.run, rules = run, choose(run, limits)
        self.held = minor_senses.held_back(rules, run, say=lambda _: None)
        self.pairs = {ordered(*pair) for pair in rules} - self.held
        self.measure = "confidence" if run.has_relations else "score"
        self.typed: set[Pair] = set()  # a relation that changes is one of these in some run
        if run.has_relations:
            is_sure = pc.field("relation_confidence") >= (limits.confidence or 0) - 1e-6
            sure = run.relations(is_sure & (pc.field("relation") != "related"))
            self.typed = self.pairs | {ordered(*row[:2]) for row in sure}

    def states(self, pairs: Collection[Pair]) -> dict[Pair, Row]:
        """Of the pairs that either word lists. Where both do, the lower figure holds."""
        ways = [*pairs, *(pair[::-1] for pair in pairs)]
        wanted = pa.table([[way[side] for way in ways] for side in (0, 1)], schema=_PAIR)
        listed = self.run.neighbours().join(wanted, _PAIR.names, join_type="inner")
        figures = ["score"] if self.measure == "score" else ["confidence", "relation_confidence"]
        states = {}
        for row in listed.sort_by([(self.measure, "descending")]).to_pylist():
            pair, state = ordered(row["word"], row["neighbour"]), {}
            if relation := row.get("relation"):
                state["relation"] = relation if pair[0] == row["word"] else converse(relation)
            states[pair] = state | {name: round(row[name], 6) for name in figures}
        return states


def moved(
    earlier: Published, later: Published, limits: Limits, decided: Decisions
) -> dict[str, Moves]:
    """Each pair is of one kind only. Those that need no review come last."""
    old, new = _Export(earlier, limits), _Export(later, limits)
    pairs = sorted((old.pairs ^ new.pairs) | old.typed | new.typed)
    before, after = old.states(pairs), new.states(pairs)
    rows: dict[Pair, Row] = {
        pair: {"word": pair[0], "neighbour": pair[1], "old": before.get(pair)}
        | {"new": after.get(pair), "decision": decided.get(*pair)}
        for pair in pairs
    }
    found = {}
    for kind, having, lacking in (("new_pairs", new, old), ("lost_pairs", old, new)):
        found[kind] = [rows.pop(pair) for pair in sorted(having.pairs - lacking.pairs)]
        for row in found[kind]:
            row["cause"] = _cause(row, lacking, limits.confidence)
        found[kind].sort(key=lambda row: _place(row, new.measure))
    if limits.confidence is not None:
        changed = (
            row
            for pair, row in rows.items()
            if (row["old"] and row["new"] and row["old"]["relation"] != row["new"]["relation"])
            and (pair in new.pairs or _sureness(row) >= limits.confidence)
        )
        found["changed_relations"] = sorted(
            changed, key=lambda row: (bool(row["decision"]), -_sureness(row))
        )
    return {kind: Moves(rows, _lines, _remark(rows)) for kind, rows in found.items()}


def _sureness(row: Row) -> float:
    return float(min(row[run]["relation_confidence"] for run in ("old", "new")))


def _cause(row: Row, lacking: _Export, confidence: float | None) -> str:
    """Why one of the two exports lacks the pair."""
    pair = row["word"], row["neighbour"]
    if not lacking.run.frequency.keys() >= set(pair):
        return "word"
    if pair in lacking.held:
        return "minor_sense"
    if not all(states := (row["old"], row["new"])):
        return "unlisted"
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


def _lines(rows: Sequence[Row]) -> list[str]:
    cells = []
    for row in rows:
        said = filter(None, [_reason(row), row["decision"] and f"decided: {row['decision']}"])
        move = _state(row["old"]), "→", _state(row["new"])
        cells.append([f"{row['word']} / {row['neighbour']}", *move, "; ".join(said)])
    return columns(cells)


def _remark(rows: Sequence[Row]) -> str:
    """Each pair counts once, so that what is left over is what needs a look."""
    counts = Counter("decided" if row["decision"] else _reason(row) for row in rows)
    parts = ", ".join(f"{why}: {count:,}" for why, count in counts.items() if why)
    return parts and f"({parts})"


def _state(state: Row | None) -> str:
    text = "{score:.2f}" if state and "score" in state else "{confidence:.2f} {relation}"
    return text.format_map(state) if state else "-"


def _reason(row: Row) -> str:
    if row.get("cause") == "word":
        return "new word" if row["new"] else "word gone"
    return _REASONS.get(row.get("cause", ""), "")
