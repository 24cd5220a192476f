"""What moved between two runs. Senses are numbered by their shares, so their uses match them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from lexloom.senses.drafting.tables import heading, span
from lexloom.senses.lookups.published import PublishedSenses
from lexloom.terminal.layout import concordance_line
from lexloom.terminal.moves import Comparison, Moves, Row, Side, of_words

# By a sense's place: that of the other run's sense which it is a part of, or None.
Unmatched = dict[int, int | None]


def compare(old: Side, new: Side) -> Comparison:
    runs = [PublishedSenses(side.folder, side.method) for side in (old, new)]
    before, after = map(_senses_of_uses, runs)
    changed = {}
    for word in before.keys() & after.keys():
        lost, gained = _unmatched(before[word], after[word]), _unmatched(after[word], before[word])
        if lost or gained:
            changed[word] = lost, gained
    earlier, later = (run.column("senses", changed) for run in runs)
    found: dict[str, list[Row]] = {x: [] for x in ("new", "lost", "split", "merged")}
    for word, (lost, gained) in changed.items():
        for kind, row in _moves(earlier[word], later[word], lost, gained):
            found[kind].append({"word": word} | row)
    moves = of_words("entries", *(run.column("frequency") for run in runs))
    for kind, rows in found.items():
        rows.sort(key=lambda row: (-row["uses"], row["word"], row["sense"]))
        moves[f"{kind}_senses"] = Moves(rows, _lines)
    apart = sum(before[word].keys().isdisjoint(after[word]) for word in changed)
    note = f"Words with no use in both runs, whose senses are matched by neighbours: {apart:,}."
    return Comparison({}, moves, [note] if apart else [])


def _senses_of_uses(run: PublishedSenses) -> dict[str, dict[str, int]]:
    """By word and by the use's id. Senses count from 0 here."""
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for use in run.all_uses(["word", "id", "sense"]):
        found[use["word"]][use["id"]] = use["sense"] - 1
    return found


def _unmatched(senses: dict[str, int], others: dict[str, int]) -> Unmatched:
    """Two senses are the same if each shares more uses with the other than with any third."""
    sizes = np.bincount(list(senses.values()))
    shared = np.zeros((len(sizes), max(others.values()) + 1), np.int64)
    for use in senses.keys() & others.keys():
        shared[senses[use], others[use]] += 1
    kept, found = shared.sum(1), Unmatched()
    for sense, other in enumerate(shared.argmax(1).tolist()):
        if not kept[sense] or shared[:, other].argmax() != sense:
            # A sense that rests on text which the other run lacks may still draw a stray use.
            is_part = 2 * kept[sense] / sizes[sense] > kept.sum() / sizes.sum()
            found[sense] = other if is_part else None
    return found


def _moves(
    old: list[Row], new: list[Row], lost: Unmatched, gained: Unmatched
) -> Iterator[tuple[str, Row]]:
    """A lost and a new sense with much the same neighbours are one sense in other sentences."""
    wholes = ([n for n in moved if moved[n] is None] for moved in (lost, gained))
    likeness = {(a, b): _shared_neighbours(old[a], new[b]) for a, b in product(*wholes)}
    for a, b in sorted(likeness, key=lambda pair: -likeness[pair]):
        if likeness[a, b] >= 0.5 and a in lost and b in gained:
            del lost[a], gained[b]
    for senses, others, moved, (whole, part, link) in (
        (old, new, lost, ("lost", "merged", "into")),
        (new, old, gained, ("new", "split", "from")),
    ):
        for place, other in moved.items():
            row = _brief(senses[place]) | {"example": next(iter(senses[place]["examples"]), None)}
            yield (whole, row) if other is None else (part, row | {link: _brief(others[other])})


def _shared_neighbours(*senses: Row) -> float:
    one, other = ({near["word"] for near in sense["neighbours"]} for sense in senses)
    return len(one & other) / max(len(one), len(other), 1)


def _brief(sense: Row) -> Row:
    return {
        name: sense.get(name)
        for name in ("sense", "label", "renamed", "definition", "share", "uses")
    }


def _lines(rows: Sequence[Row]) -> list[str]:
    def name(sense: Row) -> str:
        return f"{sense['sense']}. {heading(sense)} {sense['share']:.0%}"

    lines = []
    for row in rows:
        others = (f", {x} {name(row[x])}" for x in ("from", "into") if x in row)
        lines.append(f"{row['word']}  {name(row)}{''.join(others)}")
        if use := row["example"]:
            lines.append(f"  {concordance_line(*span(use)).strip()}")
    return lines
