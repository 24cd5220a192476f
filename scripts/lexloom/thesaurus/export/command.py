"""The command `export`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_number
from lexloom.terminal.options import AddCommand, Options, add_results, positive, results_folder
from lexloom.thesaurus import decisions
from lexloom.thesaurus.export.defaults import BEST_THRESHOLD, PAIR_TOP

if TYPE_CHECKING:
    from lexloom.thesaurus.export.choice import Rules
    from lexloom.thesaurus.published import Published

_LUCENE_FORMATS = ("solr", "elasticsearch", "elasticsearch-api")
_SEARCH_FORMATS = (*_LUCENE_FORMATS, "querqy")
_PAIR_FORMATS = (*_SEARCH_FORMATS, "skos", "tbx")


def add_commands(add: AddCommand) -> None:
    parser = add("export", _export_to)
    parser.add_argument("format", choices=["tsv", *_PAIR_FORMATS, "word2vec"])
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    add_confidence(parser, "only confident pairs, but no limit for tsv or with --threshold")
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="SCORE",
        help=f"the lowest score to keep (default: none, but {BEST_THRESHOLD} for pairs of best-1)",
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
    for flag, verb in (("--accept", "add"), ("--reject", "remove")):
        parser.add_argument(flag, type=Path, metavar="FILE", help=f"pairs or groups to {verb}")
    decisions.add_option(parser)
    parser.add_argument("--base", default="urn:lexloom:", metavar="IRI", help="of SKOS concepts")
    add_results(parser)


def add_confidence(parser: argparse.ArgumentParser, default: str) -> None:
    text = f"the lowest chance that a pair is right (default: {default})"
    parser.add_argument("--confidence", type=_chance, metavar="P", help=text)


def _chance(text: str) -> float:
    if (value := as_number(text)) is None or not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0 to 1")
    return value


def _export_to(options: Options) -> None:
    """Write a finished thesaurus for a search engine, or as SKOS, TBX, TSV or word2vec."""
    from lexloom.terminal.destination import write_export
    from lexloom.thesaurus.published import Published

    run = Published(results_folder(options))
    form = "solr" if options.format == "elasticsearch" else options.format
    write_export(lambda: _export(run, options), options, run, form)


def _export(run: "Published", options: Options) -> str:
    from lexloom.thesaurus.export import choice, concepts, search, terminology

    method, form = run.choose_method(options.method), options.format
    if (options.accept or options.reject) and form not in _PAIR_FORMATS:
        raise LexloomError(f"--accept and --reject apply to {', '.join(_PAIR_FORMATS)} only.")
    if options.narrower and form not in (*_SEARCH_FORMATS, "skos"):
        raise LexloomError(f"--narrower applies to {', '.join(_SEARCH_FORMATS)} only.")
    if form == "word2vec":
        return run.word2vec(method)
    if options.narrower or options.confidence is not None:
        choice.need_relations(run, method, "--narrower" if options.narrower else "--confidence")
    if form == "tsv":
        return _lists(run, method, options)
    rules = _rules(run, method, options)
    if form in _SEARCH_FORMATS:
        writers = {"elasticsearch-api": search.elasticsearch_api, "querqy": search.querqy}
        return writers.get(form, search.solr)(rules)
    frequency, language = run.column("frequency"), run.meta["settings"]["language"]
    if form == "tbx":
        return terminology.tbx(concepts.grouped(frequency, rules), run.column("pos"), language)
    group = concepts.grouped if run.has_relations(method) else concepts.one_for_each_word
    return terminology.skos(group(frequency, rules), options.base, language)


def _lists(run: "Published", method: str, options: Options) -> str:
    from lexloom.thesaurus.export import synonyms, tsv

    found = synonyms.links(run, method, options.top or 10, hide_variants=options.hide_variants)
    links = [x for x in found if options.threshold is None or x.score >= options.threshold]
    if not run.has_relations(method):
        return tsv.plain(run, links)
    decided = decisions.for_options(options)
    return tsv.with_relations(run, method, links, decided, options.confidence or 0)


def _rules(run: "Published", method: str, options: Options) -> "Rules":
    from lexloom.thesaurus.export import choice, curation, minor_senses, search

    is_typed, decided = run.has_relations(method), decisions.for_options(options)
    given = choice.Limits(
        options.confidence,
        options.threshold,
        options.top,
        options.hide_variants,
        narrower=options.narrower or (options.format == "skos" and is_typed),
        inflections=options.format not in _SEARCH_FORMATS,  # an engine has its stemmer
    )
    limits = choice.with_defaults(run, method, given)
    rules = choice.choose(run, method, limits, decided)
    if options.format in _SEARCH_FORMATS and not options.minor_senses:
        rules = minor_senses.hold_back(rules, run)
    if options.accept:
        rules = curation.accept(rules, options.accept)
    if options.reject:
        rules = curation.reject(rules, options.reject)
    if options.format in _LUCENE_FORMATS:
        rules = search.hold_back_signs(rules)
    cuts = {"confidence": limits.confidence, "threshold": limits.threshold}
    at = " and ".join(f"the {name} {value}" for name, value in cuts.items() if value is not None)
    after = f", after the {len(decided):,} decisions in {decided.path}" if decided else ""
    print(f"{len(set(map(frozenset, rules))):,} pairs, at {at}{after}.", file=sys.stderr)
    if not (is_typed or run.meta["wordnet_antonyms"]):
        print(
            "The run had no list of antonyms (thesaurus.antonyms): look out for opposites.",
            file=sys.stderr,
        )
    return rules
