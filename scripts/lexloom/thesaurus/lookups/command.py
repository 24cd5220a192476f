"""The command `neighbours`."""

import math
from dataclasses import asdict
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.terminal.layout import columns, concordance_line, print_json, printable
from lexloom.terminal.options import Options, results_folder
from lexloom.terminal.progress import warn
from lexloom.thesaurus.lookups.lookup import Entry, Neighbour, Thesaurus


def look_up(options: Options) -> None:
    """The term that the words make, or else each of them."""
    thesaurus = Thesaurus(results_folder(options), options.method, decisions=options.decisions)
    asked = {"top": options.top, "hide_variants": options.hide_variants}
    entries, faults, term = [], [], " ".join(options.word)
    try:
        entries.append(thesaurus.entry(term))
    except LexloomError as error:
        if len(options.word) == 1:
            raise
        if options.json:
            raise LexloomError(f"{error} --json takes one word or term at a time.") from error
        warn(f"'{term}' is not a term of the thesaurus, so each word is looked up.")
    if options.json:
        print_json(_answer(thesaurus, entries[0], asked))
        return
    for word in () if entries else options.word:
        try:
            entries.append(thesaurus.entry(word))
        except LexloomError as error:
            faults.append(str(error))
    for place, entry in enumerate(entries):
        print("\n" * bool(place), end="")
        _show(thesaurus, entry, asked)
    if entries and thesaurus.relations_notice:
        print(f"\nNote: {printable(thesaurus.relations_notice)}")
    if faults:
        raise LexloomError("\n".join(faults))


def _answer(thesaurus: Thesaurus, entry: Entry, asked: dict[str, Any]) -> dict[str, Any]:
    neighbours = [vars(other) for other in thesaurus.neighbours(entry.word, **asked)]
    answer = {**asdict(entry), "method": thesaurus.method, "neighbours": neighbours}
    if thesaurus.has_relations:
        groups = thesaurus.by_relation(entry.word, **asked)
        answer["relations"] = {name: [x.word for x in group] for name, group in groups.items()}
        answer["relations_notice"] = thesaurus.relations_notice
    return answer


def _show(thesaurus: Thesaurus, entry: Entry, asked: dict[str, Any]) -> None:
    if thesaurus.has_relations:
        groups = thesaurus.by_relation(entry.word, **asked)
    else:
        groups = {"": thesaurus.neighbours(entry.word, **asked)}
    rows = [["", "neighbour", "same" * thesaurus.has_relations, "score", "frequency", ""]]
    for name, group in groups.items():
        rows += ([name * (x is group[0]), *_cells(x)] for x in group)
    pos = "" if entry.pos == "unknown" else f"{entry.pos}, "
    facts = f"{pos}frequency {entry.frequency:,}; method {thesaurus.method}"
    print(f"{printable(entry.word)} ({facts})\n", *columns(rows, right=[2, 3, 4]), sep="\n  ")
    if entry.examples:
        print("", *(concordance_line(x.text, x.start, x.end) for x in entry.examples), sep="\n")


def _cells(other: Neighbour) -> list[str]:
    same = "" if other.confidence is None else f"{other.confidence:.0%}"
    score = "" if math.isnan(other.score) else f"{other.score:.3f}"
    notes = filter(None, ["gold" * other.gold, other.variant, "reviewed" * other.reviewed])
    return [other.word, same, score, f"{other.frequency:,}", ", ".join(notes)]
