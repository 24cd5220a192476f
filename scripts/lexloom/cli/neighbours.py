"""Look a word up in a finished run."""

import argparse
import json
from dataclasses import asdict

from lexloom.cli.options import add_results, positive, results_folder
from lexloom.terminal.layout import aligned, concordance_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", nargs="+", metavar="WORD", help="a word or term, in any form")
    parser.add_argument("--top", type=positive, default=10, metavar="N", help="default: 10")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--hide-variants", action="store_true", help="leave out its inflections and other spellings"
    )
    add_results(parser)


def execute(options: argparse.Namespace) -> None:
    from lexloom.thesaurus.lookup import Thesaurus

    thesaurus = Thesaurus(results_folder(options), options.method)
    entry = thesaurus.entry(" ".join(options.word))
    found = thesaurus.neighbours(entry.word, options.top, hide_variants=options.hide_variants)
    if options.json:
        answer = {
            **asdict(entry),
            "method": thesaurus.method,
            "neighbours": list(map(asdict, found)),
        }
        print(json.dumps(answer, ensure_ascii=False, indent=1))
        return
    pos = "" if entry.pos == "unknown" else f"{entry.pos}, "
    print(f"{entry.word} ({pos}frequency {entry.frequency:,}; method {thesaurus.method})\n")
    rows = [["neighbour", "score", "frequency"]]
    rows += [[other.word, f"{other.score:.3f}", f"{other.frequency:,}"] for other in found]
    notes = [", ".join(filter(None, ["gold" * other.gold, other.variant])) for other in found]
    for line, note in zip(aligned(rows).splitlines(), ["", *notes], strict=True):
        print(f"  {line}  {note}".rstrip())
    if entry.examples:
        print("", *(concordance_line(x.text, x.start, x.end) for x in entry.examples), sep="\n")
