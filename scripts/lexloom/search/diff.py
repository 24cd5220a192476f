"""The rules that are new, lost or weighed otherwise between two runs."""

from collections.abc import Sequence

from lexloom.search.published import PublishedSearch
from lexloom.search.rules import WEAK, Rule
from lexloom.terminal.layout import columns
from lexloom.terminal.moves import Comparison, Moves, Row, Side


def compare(old: Side, new: Side) -> Comparison:
    before, after = _by_pair(old), _by_pair(new)
    found: dict[str, list[Row]] = {"new_rules": [], "lost_rules": [], "reweighed_rules": []}
    for pair, rule in (before | after).items():
        unruled = 1.0 if rule.kind == WEAK else 0.0
        was, now = (x[pair].weight if pair in x else unruled for x in (before, after))
        if was != now:
            kind = "reweighed" if was and now else "new" if now else "lost"
            row = {"query": rule.query, "expansion": rule.expansion, "kind": rule.kind}
            found[f"{kind}_rules"].append(row | {"old": was, "new": now})
    for rows in found.values():
        rows.sort(key=lambda x: (-abs(x["new"] - x["old"]), x["query"], x["expansion"]))
    return Comparison({}, {kind: Moves(rows, _lines) for kind, rows in found.items()})


def _by_pair(side: Side) -> dict[tuple[str, ...], Rule]:
    """By terms, as an expansion may be spelt as another form of its word."""
    run = PublishedSearch(side.folder, side.method)
    return {(rule.query, *run.analyser.terms_of(rule.expansion)): rule for rule in run.rules}


def _lines(rows: Sequence[Row]) -> list[str]:
    return columns(
        [
            [x["query"], "→", x["expansion"], f"{x['old']:.2f} to {x['new']:.2f}", x["kind"]]
            for x in rows
        ]
    )
