"""The command `diff`. It asks each branch whose commands have a `compare`."""

from pathlib import Path
from typing import Any

from lexloom.branches import BRANCHES, part
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.published.branch import find, format_of
from lexloom.terminal.layout import print_json, printable
from lexloom.terminal.moves import Comparison, Side, counts_text, list_texts
from lexloom.terminal.options import AddCommand, Options

_SHOWN = 5
Found = dict[str, tuple[Side, Side, Comparison]]  # by branch


class _NotCompared(Exception):
    """Why a branch is left out. The others may still be compared."""


def add_commands(add: AddCommand) -> None:
    parser = add("diff", _diff)
    parser.add_argument("old", type=Path, metavar="OLD", help="the results of an earlier run")
    parser.add_argument("new", type=Path, metavar="NEW", help="those of a later one")
    parser.add_argument("--method", metavar="NAME", help="default: best")
    parser.add_argument("--all", action="store_true", help=f"list all (default: {_SHOWN} a kind)")
    parser.add_argument("--json", action="store_true", help="print all as JSON")
    for commands in (part(branch, "commands") for branch in BRANCHES):
        if hasattr(commands, "add_diff_options"):
            commands.add_diff_options(parser)


def _diff(options: Options) -> None:
    """Show the words, pairs, rules and senses that are new or lost between two results folders."""
    given = options.old.expanduser(), options.new.expanduser()
    old, new = map(_branches, given)
    # A branch's own folder asks about that branch alone.
    named = {branch for branch, folder in (*old.items(), *new.items()) if folder in given}
    found: Found = {}
    notes = []
    for branch in (x for x in BRANCHES if x in (named or old | new)):
        try:
            if not hasattr(commands := part(branch, "commands"), "compare"):
                raise _NotCompared("diff does not read this branch.")
            if branch not in old or branch not in new:
                raise _NotCompared(f"only '{given[branch in new]}' has it.")
            before, after = _sides(old[branch], new[branch], options.method)
        except _NotCompared as reason:
            notes.append(f"{branch} is not compared: {reason}")
        else:
            found[branch] = before, after, commands.compare(before, after, options)
            notes += found[branch][2].notes
    if not found:
        raise LexloomError("\n  ".join(["There is nothing to compare.", *map(printable, notes)]))
    print_json(_as_json(found, notes)) if options.json else _show(found, notes, options.all)


def _branches(given: Path) -> dict[str, Path]:
    """The published folders in a results folder, or the one that was given in its place."""
    if not given.is_dir():
        raise LexloomError(f"There is no folder '{given}'.")
    if found := {branch: folder for branch in BRANCHES if (folder := find(given, branch))}:
        return found
    if format_of(above := given.resolve().parent) in BRANCHES and format_of(given):
        raise LexloomError(f"'{given}' is a method's folder. Give '{above}' and --method.")
    is_project = any(format_of(given / "results" / branch) for branch in BRANCHES)
    mend = (
        f"Did you mean '{given / 'results'}'?" if is_project else "Name a folder that a run wrote."
    )
    raise LexloomError(f"There are no results in '{given}'. {mend}")


def _sides(old: Path, new: Path, method: str | None) -> tuple[Side, Side]:
    """By default a method that both runs have, or failing that each run's own."""
    methods = {folder: artifacts.read_meta(folder)["methods"] for folder in (old, new)}
    shared = [x for x in methods[new] if x in methods[old]]

    def side(folder: Path) -> Side:
        if method and method not in methods[folder]:
            hint = did_you_mean(method, methods[folder])
            raise _NotCompared(f"'{folder}' has no method '{method}'. {hint}")
        choices = shared or methods[folder]
        return Side(folder, method or ("best" if "best" in choices else choices[-1]))

    return side(old), side(new)


def _has_moved(comparison: Comparison) -> bool:
    return any(moves.rows for moves in comparison.moves.values())


def _as_json(found: Found, notes: list[str]) -> dict[str, Any]:
    answer: dict[str, Any] = {"moved": any(_has_moved(x) for *_, x in found.values())}
    answer["notes"] = notes
    for branch, (old, new, comparison) in found.items():
        answer[branch] = {"old_method": old.method, "new_method": new.method, **comparison.limits}
        answer[branch] |= {kind: moves.rows for kind, moves in comparison.moves.items()}
    return answer


def _show(found: Found, notes: list[str], everything: bool) -> None:
    counts, lists, is_cut = [], list[str](), False
    for branch, (old, new, comparison) in found.items():
        methods = " against ".join(f"'{x}'" for x in dict.fromkeys([old.method, new.method]))
        limits = "".join(f", at the {name} {value}" for name, value in comparison.limits.items())
        body = f"\n{counts_text(comparison.moves)}" if _has_moved(comparison) else " nothing moved."
        counts.append(printable(f"{branch.capitalize()}, by {methods}{limits}:") + body)
        lists += list_texts(comparison.moves, None if everything else _SHOWN)
        is_cut |= not everything and any(len(x.rows) > _SHOWN for x in comparison.moves.values())
    said = "\n".join(printable(f"Note: {note}") for note in notes)
    print(*filter(None, [*counts, said, *lists, "--all lists the rest." * is_cut]), sep="\n\n")
