"""Merging another file of decisions into the project's. The later decision holds."""

from collections.abc import Sequence
from typing import NamedTuple

from lexloom.thesaurus import decisions_file
from lexloom.thesaurus.decisions import Decisions
from lexloom.thesaurus.decisions_file import COPIED
from lexloom.thesaurus.decisions_history import Pair, State


class Difference(NamedTuple):
    pair: Pair
    ours: str | None
    theirs: str
    is_taken: bool


def merge(other: Decisions, into: Decisions) -> list[Difference]:
    differences, saved = [], other.path.stat().st_mtime
    is_new = not into.path.exists()
    with decisions_file.editing(into.path, into.spelt) as sheet:
        assert sheet.history
        for pair, theirs in sorted(other.sheet.verdicts.items()):
            if (ours := sheet.verdicts.get(pair)) != theirs:
                answered, states = (
                    other.sheet.answered.get(pair),
                    sheet.history.states.get(pair, []),
                )
                if not states and sheet.is_commented_out(pair):  # before there was a history
                    states = [State(theirs, COPIED), State(None, into.path.stat().st_mtime)]
                if is_taken := is_new or _is_later(theirs, answered, saved, states):
                    sheet.verdicts[pair] = theirs
                    sheet.history.record(pair, theirs, saved if answered is None else answered)
                differences.append(Difference(pair, ours, theirs, is_taken))
        sheet.add_remarks(other.sheet)
    return differences


def _is_later(verdict: str, answered: float | None, saved: float, ours: Sequence[State]) -> bool:
    if answered is not None:
        return answered > (ours[-1].since if ours else COPIED)
    # A file's time is that of its newest row, so it revives nothing that we have given up.
    return not ours or (saved > ours[-1].since and all(x.verdict != verdict for x in ours))
