"""The command `abbreviations`."""

from collections import Counter

from lexloom.cli.sentences import add_corpus, read_corpus
from lexloom.terminal.options import AddCommand, Options


def add_commands(add: AddCommand) -> None:
    add_corpus(add("abbreviations", _abbreviations))


def _abbreviations(options: Options) -> None:
    """Print the abbreviations that a corpus defines: short form, long form and count."""
    from lexloom.vocabulary.definitions import find_definitions

    counts = Counter(pair for text in read_corpus(options) for pair in find_definitions(text))
    for (short, long), count in sorted(counts.items(), key=lambda row: (-row[1], row[0])):
        print(short, long, count, sep="\t")
