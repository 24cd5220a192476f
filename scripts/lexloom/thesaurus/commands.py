"""The commands of the thesaurus branch."""

from dataclasses import asdict

from lexloom.terminal.layout import aligned, concordance_line, print_ending, print_json
from lexloom.terminal.options import AddCommand, Options, add_results, add_top, results_folder
from lexloom.thesaurus import score_commands
from lexloom.thesaurus.export import command as export

_SAMPLE_WORDS, _SHOWN = 6, 6


def add_commands(add: AddCommand) -> None:
    parser = add("neighbours", _neighbours)
    parser.add_argument("word", nargs="+", metavar="WORD", help="a word or term, in any form")
    add_top(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--hide-variants", action="store_true", help="leave out its inflections and other spellings"
    )
    add_results(parser)
    export.add_commands(add)
    score_commands.add_commands(add)


def _neighbours(options: Options) -> None:
    """Look a word up in a finished run."""
    from lexloom.thesaurus.lookup import Thesaurus

    thesaurus = Thesaurus(results_folder(options), options.method)
    entry = thesaurus.entry(" ".join(options.word))
    found = thesaurus.neighbours(entry.word, options.top, hide_variants=options.hide_variants)
    if options.json:
        neighbours = list(map(asdict, found))
        print_json({**asdict(entry), "method": thesaurus.method, "neighbours": neighbours})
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


def announce(output: str) -> None:
    from lexloom.thesaurus.lookup import Thesaurus
    from lexloom.thesaurus.published import LEFT_OUT, Published

    run, thesaurus = Published(output), Thesaurus(output)
    scores = run.tsv("scores.tsv")
    if queries := int(scores[0]["queries"]):
        print(f"\nScores in per cent, for {queries:,} of {len(thesaurus.words):,} words:\n")
        print(score_commands.score_table(scores, run.meta["settings"]["thesaurus"]["baseline"]))
    else:
        print("\nScoring was skipped: no word has a gold synonym (see thesaurus.gold).")
    print(f"\nSome neighbours by '{thesaurus.method}':\n")
    frequency = run.column("frequency")
    common = sorted(frequency, key=lambda word: -frequency[word])[: _SAMPLE_WORDS * 40]
    shown = common[:: max(len(common) // _SAMPLE_WORDS, 1)][:_SAMPLE_WORDS]
    for word in shown:
        print(f"  {word}: {', '.join(other.word for other in thesaurus.neighbours(word, _SHOWN))}")
    if left_out := run.tsv(LEFT_OUT):
        words = ", ".join(row["word"] for row in left_out[:10])
        print(f"\nFrequent words left out ({len(left_out):,}, in {run.folder / LEFT_OUT}): {words}")
    if run.meta["too_rare"]:
        print(f"\nListed words too rare for contexts: {', '.join(run.meta['too_rare'])}")
    exported = ["export", "solr" if thesaurus.method == "best" else "tsv", "--out", "synonyms.txt"]
    print_ending(run.folder, "", ["neighbours", shown[0]], exported)
