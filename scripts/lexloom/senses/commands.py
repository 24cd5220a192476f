"""The commands of the senses branch."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.terminal.layout import filled_columns, print_ending, print_json
from lexloom.terminal.moves import Comparison, Side
from lexloom.terminal.options import (
    AddCommand,
    Options,
    add_marked_texts,
    add_results,
    positive,
    results_folder,
)
from lexloom.terminal.progress import warn

if TYPE_CHECKING:
    from lexloom.senses.lookups.drafts import Drafts

_EDITS = ("merge", "split", "move", "drop", "rename", "define", "examples")


def add_commands(add: AddCommand) -> None:
    _add_word(parser := add("senses", _senses))
    edit = parser.add_mutually_exclusive_group()
    edit.add_argument("--merge", nargs="+", metavar="N", help="make these senses one")
    edit.add_argument("--drop", nargs="+", metavar="N", help="leave these senses out")
    edit.add_argument("--rename", nargs=2, metavar=("N", "LABEL"), help="give a sense a label")
    edit.add_argument("--define", nargs=2, metavar=("N", "TEXT"), help="give it a definition")
    for flag, text in {
        "--split": "make a new sense of these lines of the concordance, and of those like them",
        "--move": "move these lines to the sense that --to names",
        "--examples": "show these lines as their senses' examples",
    }.items():
        edit.add_argument(flag, nargs="+", type=positive, metavar="LINE", help=text)
    parser.add_argument("--to", metavar="N", help="with --move")

    _add_word(parser := add("concordance", _concordance))
    parser.add_argument("--sense", type=positive, metavar="N", help="default: all")
    parser.add_argument("--all", action="store_true", help="every use in the corpus")
    parser.add_argument(
        "--with",
        dest="beside",
        metavar="WORD",
        help="every use with this collocate, or in this phrase",
    )
    parser.add_argument("--sort", choices=["left", "right"], help="by the words on that side")
    parser.add_argument("--table", action="store_true", help="print a table with tabs")

    add_marked_texts(parser := add("define", _define))
    parser.add_argument("--dictionary", metavar="FILE", help="default: senses.dictionary")
    parser.add_argument("--top", type=positive, metavar="N", help="default: 5, and all in JSON")

    add_results(parser := add("gaps", _gaps))
    parser.add_argument("--unseen", action="store_true", help="list its senses that no use shows")
    parser.add_argument("--json", action="store_true", help="print both lists as JSON")

    parser = add("export-senses", _export)
    parser.add_argument("format", choices=["json", "dmlex", "tei", "lift", "wn-lmf", "durel"])
    parser.add_argument("words", nargs="*", metavar="WORD", help="default: all of the run's")
    text = "a file (default: standard output), or for durel a folder"
    parser.add_argument("--out", type=Path, metavar="PATH", help=text)
    add_results(parser)


def _add_word(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", nargs="+", metavar="WORD", help="a word or a term")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_results(parser)


def _open(options: Options) -> "Drafts":
    from lexloom.senses.lookups.drafts import Drafts
    from lexloom.senses.lookups.published import PublishedSenses

    return Drafts(PublishedSenses(results_folder(options), options.method))


def _senses(options: Options) -> None:
    """Show a word's draft dictionary entry, or edit it."""
    from lexloom.senses.drafting.edits import add_edits
    from lexloom.senses.lookups import display, editing, published

    if bool(options.move) != bool(options.to):
        raise LexloomError("--move and --to go together, as in --move 7 12 --to 2.")
    drafts, typed = _open(options), " ".join(options.word)
    entry, uses, *_ = drafts.look_up(typed)
    if action := next((name for name in _EDITS if getattr(options, name)), None):
        chosen, file = getattr(options, action), drafts.run.edits_file
        value = chosen.pop() if action in ("rename", "define") else options.to
        add_edits(file, editing.edits_for(entry, uses, action, chosen, value))
        warn(f"Saved in {file}. The report follows after 'lexloom run senses'.")
        entry = drafts.look_up(typed).entry
    print_json(published.public(entry)) if options.json else print(display.entry_text(entry))


def _concordance(options: Options) -> None:
    """Show a word's uses in columns, sense by sense: the sampled ones, or all."""
    from lexloom.senses.lookups import display, editing

    drafts, typed = _open(options), " ".join(options.word)
    entry, sampled, *_ = drafts.look_up(typed)
    if options.all or options.beside:
        if "dictionary" not in drafts.run.facts["sample"]:
            warn("That run is of an older release, so these senses may differ from its entries'.")
            entry = drafts.afresh(typed)
        uses = drafts.lines(typed, options.beside)
    else:
        uses = [use | {"line": number} for number, use in enumerate(sampled, 1)]
    sense = options.sense and editing.sense_number(entry, options.sense)
    uses = display.in_order([use for use in uses if sense in (None, use["sense"])], options.sort)
    if options.json:
        print_json(uses)
    elif options.table:
        print(display.concordance_table(uses), end="")
    elif uses:
        print(display.concordance_text(entry["senses"], uses, grouped=not options.sort))
    else:
        raise LexloomError(f"No use of '{entry['word']}' fits those options.")


def _define(options: Options) -> None:
    """Say what a word in [brackets] means there, by a dictionary's senses. It needs no run."""
    from lexloom.senses.lookups.defining_command import define

    define(options)


def _gaps(options: Options) -> None:
    """List the corpus's senses that the dictionary may lack, as a table, the commonest first."""
    from lexloom.senses.lookups.gaps import gaps
    from lexloom.senses.lookups.published import PublishedSenses

    if not (run := PublishedSenses(results_folder(options), options.method)).has_dictionary:
        raise LexloomError("That run had no dictionary. Set senses.dictionary, and run again.")
    found = gaps(entries := run.entries())
    if any(sense["missing"] is None for entry in entries for sense in entry["senses"]):
        warn("Without the shipped English sense space, only the words that it lacks can be told.")
    if options.json:
        print_json(found)
    elif rows := found["unseen" if options.unseen else "missing"]:
        print(as_tsv([list(rows[0]), *(list(row.values()) for row in rows)]), end="")
    else:
        warn("None was found.")


def _export(options: Options) -> None:
    """Write the entries for a dictionary editor or as JSON, or the uses for annotation in DURel."""
    from lexloom.senses.export.command import export

    export(_open(options), options)


def compare(old: Side, new: Side, _: Options) -> Comparison:
    from lexloom.senses import diff

    return diff.compare(old, new)


def announce(output: str) -> None:
    from lexloom.senses.lookups.published import PublishedSenses

    run = PublishedSenses(output)
    words, senses, split = (run.facts[name] for name in ("words", "senses", "split"))
    print(f"\n{senses:,} senses of {words:,} words; {split:,} of those have more than one.")
    if missing := run.has_dictionary and run.facts["missing"]:
        print(f"The dictionary may lack {missing:,} of them: see 'lexloom gaps'.")
    if scores := run.tsv("scores.tsv"):
        print(f"\n{filled_columns(scores)}")
    word = run.facts["showcase"]
    print_ending(run.folder, "", ["senses", word], ["concordance", word], ["export-senses", "json"])
