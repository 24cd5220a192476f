"""The thesaurus's part of the command `diff`."""

from lexloom.files.errors import LexloomError
from lexloom.pairs import decisions_file
from lexloom.terminal.moves import Comparison, Side, of_words
from lexloom.terminal.options import Options
from lexloom.thesaurus.diff import lists, pairs
from lexloom.thesaurus.export import choice
from lexloom.thesaurus.published import Published


def compare(earlier: Side, later: Side, options: Options) -> Comparison:
    runs = old, new = Published(*earlier), Published(*later)
    moves, notes = of_words("words", old.frequency, new.frequency), []
    if limits := _limits(runs, options.confidence):
        words = old.frequency | new.frequency
        decided = decisions_file.read(new.decisions_file(options.decisions), words)
        moves |= pairs.moved(old, new, limits, decided)
    if plain := [run.folder / run.method for run in runs if not run.has_relations]:
        shared = old.frequency.keys() & new.frequency.keys()
        moves["changed_neighbours"] = lists.changed(old.neighbours(), new.neighbours(), shared)
        compared = f"each word's first {lists.TOP} neighbours are compared"
        notes.append(f"'{plain[0]}' has no relations, so {compared}.")
    return Comparison(limits.cuts() if limits else {}, moves, notes)


def _limits(runs: tuple[Published, ...], confidence: float | None) -> choice.Limits | None:
    """Those of an export, if it has the same for both runs."""
    for run in runs if confidence is not None else ():
        run.need_relations("--confidence")
    try:
        old, new = (choice.with_defaults(run, choice.Limits(confidence)) for run in runs)
    except LexloomError:  # the scores have a scale of their own
        return None
    return new if old == new else None
