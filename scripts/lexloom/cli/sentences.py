"""Print a corpus's sentences as the workflow reads them, one a line."""

import argparse
import sys

from lexloom.cli.options import add_settings, settings_from
from lexloom.errors import LexloomError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: the configured corpus")
    add_settings(parser)


def execute(options: argparse.Namespace) -> None:
    from lexloom.corpus import reader, sources
    from lexloom.hashing import text_id

    options.corpus += options.paths
    settings = settings_from(options)
    seen: set[int] = set()
    for file in sources.find_files(settings.corpus):
        file_format = reader.detect_format(file, settings.reading.format)
        if file_format == "binary":
            print(f"Skipped {file}: it is not text.", file=sys.stderr)
            continue
        for sentence in reader.read_sentences(file, file_format, settings.language):
            number = text_id(sentence.text)
            if number not in seen or sentence.tokenised or settings.reading.keep_duplicates:
                print(sentence.text)
            seen.add(number)
    if not seen:
        raise LexloomError("The corpus is empty: no file holds a sentence.")
