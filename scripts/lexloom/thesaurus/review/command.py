"""The command `review`."""

import sys

from lexloom.files.errors import LexloomError
from lexloom.pairs import decisions_file
from lexloom.pairs.decisions_file import Decisions
from lexloom.pairs.relations import CONFIDENT, Pair, ordered
from lexloom.terminal.layout import printable
from lexloom.terminal.options import Options, results_folder
from lexloom.thesaurus.diff.pairs import moved
from lexloom.thesaurus.export.choice import Limits
from lexloom.thesaurus.lookups.lookup import Thesaurus
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.review import screen
from lexloom.thesaurus.review.doubtful import doubtful_pairs
from lexloom.thesaurus.review.merging import merge


def review(options: Options) -> None:
    run = Published(results_folder(options), options.method)
    # Only here may --decisions name a file that is not there yet.
    path = options.decisions.expanduser() if options.decisions else run.decisions_file()
    if options.merge:
        merge(run.decisions_file(options.merge), path, run.frequency)
        return
    run.need_relations("A review")
    thesaurus, decided = Thesaurus(run.folder, run.method), decisions_file.read(path, run.frequency)
    pairs = doubtful_pairs(run, decided)
    if words := {thesaurus.entry(word).word for word in options.word}:
        pairs = [row for row in pairs if words.intersection(row[:2])]
    if options.since:
        unmoved = _unmoved(Published(options.since), run)
        pairs = [row for row in pairs if ordered(*row[:2]) not in unmoved]
    if not pairs:
        print(f"No doubtful pair is open. Decisions in {path}: {len(decided.verdicts):,}.")
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise LexloomError(
            f"The review needs a terminal. Doubtful pairs: {len(pairs):,}. Without a terminal, "
            f"use 'lexloom serve', or edit {path}."
        )
    print(f"Each decision is saved at once in {path}.")
    if run.relations_notice:
        print(f"Note: {printable(run.relations_notice)}")
    if made := screen.ask(pairs, path, thesaurus):
        print(f"\nNew decisions in {path}: {made:,}. Keep that file in git.")
        print("Look-ups and exports follow it now, and the report after the next 'lexloom run'.")


def _unmoved(old: Published, run: Published) -> set[Pair]:
    """The pairs that were doubtful before, and that `diff` does not list."""
    old = Published(old.folder, run.method) if run.method in old.methods else old
    if not old.has_relations:
        raise LexloomError(f"--since needs relations, and '{old.folder / old.method}' has none.")
    moves = moved(old, run, Limits(CONFIDENT), Decisions())
    listed = {(row["word"], row["neighbour"]) for kind in moves.values() for row in kind.rows}
    return {ordered(*row[:2]) for row in doubtful_pairs(old, Decisions())} - listed
