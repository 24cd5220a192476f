"""The command `neighbours`."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from lexloom.files.errors import LexloomError
from lexloom.terminal.layout import aligned, concordance_line, print_json, printable
from lexloom.terminal.options import AddCommand, Options, add_results, add_top, results_folder
from lexloom.terminal.progress import warn
from lexloom.thesaurus import decisions

if TYPE_CHECKING:
    from lexloom.thesaurus.lookup import Entry, Neighbour, Thesaurus


def add_commands(add: AddCommand) -> None:
    parser = add("neighbours", _neighbours)
    parser.add_argument(
        "word", nargs="+", metavar="WORD", help="a word or term, in any form; or several"
    )
    add_top(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--hide-variants", action="store_true", help="leave out its inflections and other spellings"
    )
    decisions.add_option(parser)
    add_results(parser)


def _neighbours(options: Options) -> None:
    """Look words up in a finished run."""
    from lexloom.thesaurus.lookup import Thesaurus

    thesaurus = Thesaurus(results_folder(options), options.method, decisions=options.decisions)
    entries, faults = _entries(thesaurus, options)
    if options.json:
        print_json(_answer(thesaurus, entries[0], options))
        return
    for place, entry in enumerate(entries):
        print("\n" * bool(place), end="")
        _show(thesaurus, entry, options)
    if entries and thesaurus.relations_notice:
        print(f"\nNote: {printable(thesaurus.relations_notice)}")
    if faults:
        raise LexloomError("\n".join(faults))


def _entries(thesaurus: "Thesaurus", options: Options) -> tuple[list["Entry"], list[str]]:
    """The term that the words make, or else each of them; and why any is missing."""
    term = " ".join(options.word)
    try:
        return [thesaurus.entry(term)], []
    except LexloomError as error:
        if len(options.word) == 1:
            raise
        if options.json:
            raise LexloomError(f"{error} --json takes one word or term at a time.") from error
    warn(f"'{term}' is not a term of the thesaurus, so each word is looked up.")
    entries, faults = [], []
    for word in options.word:
        try:
            entries.append(thesaurus.entry(word))
        except LexloomError as error:
            faults.append(str(error))
    return entries, faults


def _answer(thesaurus: "Thesaurus", entry: "Entry", options: Options) -> dict[str, Any]:
    asked = {"top": options.top, "hide_variants": options.hide_variants}
    neighbours = [vars(other) for other in thesaurus.neighbours(entry.word, **asked)]
    answer = {**asdict(entry), "method": thesaurus.method, "neighbours": neighbours}
    if thesaurus.has_relations:
        groups = thesaurus.by_relation(entry.word, **asked)
        answer["relations"] = {name: [x.word for x in group] for name, group in groups.items()}
        answer["relations_notice"] = thesaurus.relations_notice
    return answer


def _show(thesaurus: "Thesaurus", entry: "Entry", options: Options) -> None:
    asked = {"top": options.top, "hide_variants": options.hide_variants}
    header = ["neighbour", *["same"] * thesaurus.has_relations, "score", "frequency"]
    if thesaurus.has_relations:
        groups = thesaurus.by_relation(entry.word, **asked)
    else:
        groups = {"": thesaurus.neighbours(entry.word, **asked)}
    found = [(name, other) for name, group in groups.items() for other in group]
    lines = aligned([header, *(_cells(other) for _, other in found)]).splitlines()
    pos = "" if entry.pos == "unknown" else f"{entry.pos}, "
    facts = f"{pos}frequency {entry.frequency:,}; method {thesaurus.method}"
    print(f"{printable(entry.word)} ({facts})\n")
    margin = max(map(len, groups), default=0) + 2 * thesaurus.has_relations
    print(f"  {'':{margin}}{lines[0]}")
    for line, (name, other) in zip(lines[1:], found, strict=True):
        notes = filter(None, ["gold" * other.gold, other.variant, "reviewed" * other.reviewed])
        title = name if other is groups[name][0] else ""
        print(f"  {title:{margin}}{line}  {', '.join(notes)}".rstrip())
    if entry.examples:
        print("", *(concordance_line(x.text, x.start, x.end) for x in entry.examples), sep="\n")


def _cells(other: "Neighbour") -> list[str]:
    same = [] if other.confidence is None else [f"{other.confidence:.0%}"]
    score = "" if math.isnan(other.score) else f"{other.score:.3f}"
    return [printable(other.word), *same, score, f"{other.frequency:,}"]
