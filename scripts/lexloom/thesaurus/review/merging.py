"""Merging another file of decisions into the project's. The later decision holds."""

from collections.abc import Collection, Sequence
from pathlib import Path

from lexloom.pairs.decisions_file import COPIED, editing, read
from lexloom.pairs.history import State
from lexloom.terminal.layout import printable
from lexloom.terminal.progress import warn


def merge(file: Path, into: Path, words: Collection[str]) -> None:
    """Names each difference, once the file is saved."""
    other, saved, is_new = read(file, words), file.stat().st_mtime, not into.exists()
    taken, left = [], []
    with editing(into, words) as sheet:
        assert sheet.history
        for pair, theirs in sorted(other.verdicts.items()):
            if (ours := sheet.verdicts.get(pair)) == theirs:
                continue
            answered, states = other.answered.get(pair), sheet.history.states.get(pair, [])
            if not states and sheet.is_commented_out(pair):  # before there was a history
                states = [State(theirs, COPIED), State(None, into.stat().st_mtime)]
            if is_new or _is_later(theirs, answered, saved, states):
                sheet.verdicts[pair] = theirs
                sheet.history.record(pair, theirs, saved if answered is None else answered)
                change = f"changes from '{ours}' to" if ours else "is added as"
                taken.append(f"{' / '.join(pair)} {change} '{theirs}'.")
            else:
                kept = f"stays '{ours}'" if ours else "stays deleted"
                left.append(f"{' / '.join(pair)} {kept}; {file} has the earlier '{theirs}'.")
        sheet.add_remarks(other)
    for line in taken:
        print(printable(line))
    for line in left:
        warn(printable(line))
    print(f"New decisions in {into}: {len(taken):,}.")


def _is_later(verdict: str, answered: float | None, saved: float, ours: Sequence[State]) -> bool:
    if answered is not None:
        return answered > (ours[-1].since if ours else COPIED)
    # A file's time is that of its newest row, so it revives nothing that we have given up.
    return not ours or (saved > ours[-1].since and all(x.verdict != verdict for x in ours))
