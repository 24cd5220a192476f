"""The commands of the thesaurus branch."""

import argparse

from lexloom.terminal.layout import print_ending, printable
from lexloom.terminal.moves import Comparison, Side
from lexloom.terminal.options import AddCommand, Options
from lexloom.thesaurus import decisions, lookup_command, score_commands
from lexloom.thesaurus.export import command as export
from lexloom.thesaurus.review import command as review

_SAMPLE_WORDS, _SHOWN = 6, 6


def add_commands(add: AddCommand) -> None:
    lookup_command.add_commands(add)
    review.add_commands(add)
    export.add_commands(add)
    score_commands.add_commands(add)


def add_diff_options(parser: argparse.ArgumentParser) -> None:
    export.add_confidence(parser, "that of an export")
    decisions.add_option(parser)


def compare(old: Side, new: Side, options: Options) -> Comparison:
    from lexloom.thesaurus.diff import command

    return command.compare(old, new, options)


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
    for word in shown:  # not a look-up, which a fault in the file of decisions would stop
        rows = run.rows_of(f"{thesaurus.method}/neighbours.parquet", word)[:_SHOWN]
        print(printable(f"  {word}: {', '.join(row['neighbour'] for row in rows)}"))
    if thesaurus.relations_notice:
        print(f"\nNote: {thesaurus.relations_notice}")
    if left_out := run.tsv(LEFT_OUT):
        words = ", ".join(row["word"] for row in left_out[:10])
        print(f"\nFrequent words left out ({len(left_out):,}, in {run.folder / LEFT_OUT}): {words}")
    if run.meta["too_rare"]:
        print(f"\nListed words too rare for contexts: {', '.join(run.meta['too_rare'])}")
    exported = ["export", "solr" if thesaurus.method == "best" else "tsv", "--out", "synonyms.txt"]
    reviewed = [["review"]] * thesaurus.has_relations
    print_ending(run.folder, "", ["neighbours", shown[0]], *reviewed, exported)
