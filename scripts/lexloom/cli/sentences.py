"""The commands that show how a corpus is read: `sentences` and `abbreviations`."""

import heapq
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from lexloom.cli.options import add_settings, settings_from
from lexloom.files.errors import LexloomError
from lexloom.terminal.options import AddCommand, Options

_STRETCH = 50_000  # sentences; near-repeats are sought within so many, so that printing starts soon


def add_commands(add: AddCommand) -> None:
    for parser in (add("sentences", _sentences), add("abbreviations", _abbreviations)):
        parser.add_argument("paths", nargs="*", metavar="PATH", help="default: the setting corpus")
        add_settings(parser)


def _sentences(options: Options) -> None:
    """Print a corpus's sentences as the workflow reads them, one a line."""
    for text in _read_corpus(options):
        print(text)


def _abbreviations(options: Options) -> None:
    """Print the abbreviations that a corpus defines: short form, long form and count."""
    from lexloom.vocabulary.definitions import find_definitions

    counts = Counter(pair for text in _read_corpus(options) for pair in find_definitions(text))
    for (short, long), count in sorted(counts.items(), key=lambda row: (-row[1], row[0])):
        print(short, long, count, sep="\t")


def _read_corpus(options: Options) -> Iterator[str]:
    """The sentences that a run would keep, and then an account on the standard error."""
    from lexloom.corpus import misreadings, near_repeats, sources, store
    from lexloom.corpus.reader import CorpusReader

    options.corpus += options.paths
    settings = settings_from(options)
    seen: set[int] = set()
    reading, sample = settings.reading, list[tuple[int, str, str]]()
    reader = CorpusReader(settings.language, reading.format, reading.column, reading.encoding)
    files = sources.find_files(settings.corpus, reader.skipped_files)
    found = ((*sentence, n) for n, file in enumerate(files) for sentence in reader.read(file))
    while stretch := list(islice(found, _STRETCH)):
        table = store.as_read(stretch)
        seen.update(near_repeats.surplus(table.select(near_repeats.COLUMNS)).to_pylist())
        ids = table["id"].to_pylist()
        for number, (text, document, _, tokenised, *_) in zip(ids, stretch, strict=True):
            if number not in seen or tokenised or reading.keep_duplicates:
                yield text
            else:
                reader.skipped_parts["repeated sentences"] += 1
            seen.add(number)
            keep = heapq.heappush if len(sample) < misreadings.SAMPLE else heapq.heappushpop
            keep(sample, (number, text, document))
    print(reader.account(), file=sys.stderr)
    for warning in misreadings.warnings([row[1:] for row in sorted(sample)], settings.language):
        print(warning, file=sys.stderr)
    if not seen:
        raise LexloomError("The corpus is empty: no file holds a sentence.")
