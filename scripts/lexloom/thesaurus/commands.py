"""The thesaurus's commands and their options. Each imports its work only when it runs."""

import argparse
from pathlib import Path
from pkgutil import resolve_name

from lexloom.files.rows import as_number
from lexloom.terminal.moves import Comparison, Side
from lexloom.terminal.options import (
    AddCommand,
    Options,
    add_decisions,
    add_results,
    add_top,
    positive,
)
from lexloom.thesaurus.export.defaults import PAIR_FORMATS, PAIR_TOP, WHITENED_THRESHOLD

EXPORTS = ("tsv", *PAIR_FORMATS, "word2vec")


def add_commands(add: AddCommand) -> None:
    def command(name: str, function: str, about: str) -> argparse.ArgumentParser:
        def run(options: Options) -> None:
            resolve_name(f"lexloom.thesaurus.{function}")(options)

        run.__doc__ = about
        return add(name, run)

    about = "Look words up in a finished run."
    _add_lookup_options(command("neighbours", "lookups.command:look_up", about))
    about = "Decide the doubtful pairs, with one key each."
    _add_review_options(command("review", "review.command:review", about))
    about = "Score anyone's vectors or neighbour lists, on a finished run's vocabulary and gold."
    parser = command("score thesaurus", "scores.command:score_thesauri", about)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--gold", type=Path, metavar="FILE", help="instead of the run's gold")
    parser.add_argument("--gold-layout", choices=["groups", "headed"], default="groups")
    parser.add_argument("--json", action="store_true", help="print every score as JSON")
    add_results(parser, method=False)
    about = "Show precision and coverage of the search exports, by threshold or by confidence."
    parser = command("score synonyms", "export.precision:score_synonyms", about)
    parser.add_argument("--by", choices=["threshold", "confidence"], default="threshold")
    parser.add_argument("--top", type=positive, metavar="N")
    parser.add_argument("--tuned", action="store_true", help="on the words meant for tuning")
    add_results(parser)


def _add_lookup_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "word", nargs="+", metavar="WORD", help="a word or term, in any form; or several"
    )
    add_top(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--hide-variants", action="store_true", help="leave out its inflections and other spellings"
    )
    add_decisions(parser)
    add_results(parser)


def _add_review_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", nargs="*", metavar="WORD", help="ask only about these words")
    parser.add_argument(
        "--merge", type=Path, metavar="FILE", help="ask nothing, but take this file's decisions"
    )
    parser.add_argument(
        "--since", metavar="OLD", help="ask only about what has moved since these results"
    )
    add_decisions(parser)
    add_results(parser)


def add_export_options(parser: argparse.ArgumentParser) -> None:
    _add_confidence(parser, "only confident pairs, but no limit for tsv or with --threshold")
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="SCORE",
        help="the lowest score to keep "
        f"(default: none, but {WHITENED_THRESHOLD} for pairs of a whitened method)",
    )
    parser.add_argument(
        "--top",
        type=positive,
        metavar="N",
        help="neighbours to consider for each word "
        f"(default: 10 for tsv, {PAIR_TOP} with a threshold, else all)",
    )
    parser.add_argument("--narrower", action="store_true", help="let a word find narrower ones")
    parser.add_argument("--hide-variants", action="store_true", help="leave out a word's own forms")
    parser.add_argument(
        "--minor-senses",
        action="store_true",
        help="keep pairs that are true only of a word's minor sense, as the target senses found it",
    )
    parser.add_argument("--base", default="urn:lexloom:", metavar="IRI", help="of SKOS concepts")


def add_diff_options(parser: argparse.ArgumentParser) -> None:
    _add_confidence(parser, "that of an export")
    add_decisions(parser)


def _add_confidence(parser: argparse.ArgumentParser, default: str) -> None:
    text = f"the lowest chance that a pair is right (default: {default})"
    parser.add_argument("--confidence", type=_chance, metavar="P", help=text)


def _chance(text: str) -> float:
    if (value := as_number(text)) is None or not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0 to 1")
    return value


def export(options: Options) -> None:
    from lexloom.thesaurus.export import command

    command.export(options)


def compare(old: Side, new: Side, options: Options) -> Comparison:
    from lexloom.thesaurus.diff import command

    return command.compare(old, new, options)


def announce(output: str) -> None:
    from lexloom.thesaurus.lookups.summary import print_summary

    print_summary(output)
