"""The thesaurus's part of the command `diff`."""

from lexloom.files.errors import LexloomError
from lexloom.terminal.moves import Comparison, Moves, Side, of_words
from lexloom.terminal.options import Options
from lexloom.thesaurus.decisions import Decisions
from lexloom.thesaurus.decisions_file import Pair, Sheet
from lexloom.thesaurus.diff import display, lists, pairs
from lexloom.thesaurus.diff.links import Keys
from lexloom.thesaurus.export import choice
from lexloom.thesaurus.published import Published

Run = tuple[Published, str]  # and its method


def compare(old: Side, new: Side, options: Options) -> Comparison:
    runs = [(run := Published(x.folder), run.choose_method(x.method)) for x in (old, new)]
    before, after = (run.column("frequency") for run, _ in runs)
    keys, moves = Keys(before | after), of_words("words", before, after)
    cuts, notes = {}, []
    if limits := _limits(runs, options.confidence):
        decided = Decisions(runs[1][0].decisions_file(options.decisions), keys.words).sheet
        first, second = (pairs.Export(*run, limits, keys) for run in runs)
        for kind, rows in pairs.moved(first, second, limits.confidence, decided).items():
            moves[kind] = Moves(rows, display.pair_lines, display.pair_remark(rows))
        cuts = {x: y for x in ("confidence", "threshold") if (y := getattr(limits, x)) is not None}
    if plain := [run.folder / method for run, method in runs if not run.has_relations(method)]:
        earlier, later = (lists.Lists(*run, keys) for run in runs)
        rows = lists.changed(earlier, later, before.keys() & after.keys())
        moves["changed_neighbours"] = Moves(rows, display.list_lines)
        notes.append(
            f"'{plain[0]}' has no relations, so each word's first {lists.TOP} neighbours are "
            "compared."
        )
    return Comparison(cuts, moves, notes)


def _limits(runs: list[Run], confidence: float | None) -> choice.Limits | None:
    """Those of an export, if it has the same for both runs."""
    if confidence is not None:
        for run in runs:
            choice.need_relations(*run, "--confidence")
    try:
        old, new = (choice.with_defaults(*run, choice.Limits(confidence)) for run in runs)
    except LexloomError:  # the scores have a scale of their own
        return None
    return new if old == new else None


def moved_pairs(old: Run, new: Run) -> set[Pair]:
    """All that `diff` lists by default, of two methods with relations."""
    keys = Keys(old[0].column("frequency") | new[0].column("frequency"))
    limits = choice.with_defaults(*new, choice.Limits())
    first, second = (pairs.Export(*run, limits, keys) for run in (old, new))
    found = pairs.moved(first, second, limits.confidence, Sheet())
    return {(row["word"], row["neighbour"]) for rows in found.values() for row in rows}
