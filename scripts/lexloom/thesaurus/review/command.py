"""The command `review`."""

import sys
from pathlib import Path

from lexloom.files.errors import LexloomError
from lexloom.terminal.layout import printable
from lexloom.terminal.options import AddCommand, Options, add_results, results_folder
from lexloom.terminal.progress import warn
from lexloom.thesaurus.decisions import Decisions, add_option


def add_commands(add: AddCommand) -> None:
    parser = add("review", _review)
    parser.add_argument("word", nargs="*", metavar="WORD", help="ask only about these words")
    parser.add_argument(
        "--merge", type=Path, metavar="FILE", help="ask nothing, but take this file's decisions"
    )
    parser.add_argument(
        "--since", metavar="OLD", help="ask only about what has moved since these results"
    )
    add_option(parser)
    add_results(parser)


def _review(options: Options) -> None:
    """Decide the doubtful pairs, with one key each."""
    from lexloom.thesaurus.lookup import Thesaurus
    from lexloom.thesaurus.published import Published
    from lexloom.thesaurus.review import screen
    from lexloom.thesaurus.review.doubts import doubtful_pairs
    from lexloom.thesaurus.review.session import Session
    from lexloom.thesaurus.review.since import moved_since

    run, thesaurus = (
        Published(results := results_folder(options)),
        Thesaurus(results, options.method),
    )
    # Only here may --decisions name a file that is not there yet.
    path = options.decisions.expanduser() if options.decisions else run.decisions_file()
    decisions = Decisions(path, thesaurus.words)
    if options.merge:
        _merge(Decisions(run.decisions_file(options.merge), thesaurus.words), decisions)
        return
    if not thesaurus.has_relations:
        raise run.no_relations(thesaurus.method)
    words = {thesaurus.entry(word).word for word in options.word}
    pairs = doubtful_pairs(run, thesaurus.method, decisions.sheet, words)
    if options.since:
        pairs = moved_since(Published(options.since), run, thesaurus.method, pairs)
    if not pairs:
        print(f"No doubtful pair is open. Decisions in {path}: {len(decisions):,}.")
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise LexloomError(
            f"The review needs a terminal. Doubtful pairs: {len(pairs):,}. Without a terminal, "
            f"open report.html, or edit {path}."
        )
    print(f"Each decision is saved at once in {path}.")
    if thesaurus.relations_notice:
        print(f"Note: {printable(thesaurus.relations_notice)}")
    screen.ask(session := Session(pairs, decisions), thesaurus.entry)
    if made := sum(verdict is not None for _, verdict in session.answers):
        print(f"\nNew decisions in {path}: {made:,}. Keep that file in git.")
        print("Look-ups and exports follow it now, and the report after the next 'lexloom run'.")


def _merge(other: Decisions, into: Decisions) -> None:
    from lexloom.thesaurus.review.merging import merge

    differences = merge(other, into)
    for pair, ours, theirs, is_taken in differences:
        if is_taken:
            outcome = f"changes from '{ours}' to '{theirs}'" if ours else f"is added as '{theirs}'"
        else:
            kept = f"'{ours}'" if ours else "deleted"
            outcome = f"stays {kept}; {other.path} has the earlier '{theirs}'"
        line = printable(f"{' / '.join(pair)} {outcome}.")
        print(line) if is_taken else warn(line)
    print(f"New decisions in {into.path}: {sum(x.is_taken for x in differences):,}.")
