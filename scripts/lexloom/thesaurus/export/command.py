"""The command `export`."""

import re
import sys
from pathlib import Path

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.terminal.options import AddCommand, Options, add_results, positive, results_folder

PAIR_TOP = 3
_BEST_THRESHOLD = 0.65  # from here up, most pairs of the benchmark's tuned words are gold
_PAIR_FORMATS = ("solr", "elasticsearch", "skos")


def add_commands(add: AddCommand) -> None:
    parser = add("export", _export_to)
    parser.add_argument("format", choices=["tsv", *_PAIR_FORMATS, "word2vec"])
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--top",
        type=positive,
        metavar="N",
        help=f"neighbours to consider for each word (default: 10 for tsv, else {PAIR_TOP})",
    )
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="SCORE",
        help=f"the lowest score to keep (default: none for tsv, else {_BEST_THRESHOLD} with best)",
    )
    parser.add_argument("--hide-variants", action="store_true", help="leave out a word's own forms")
    for flag, verb in (("--accept", "add"), ("--reject", "remove")):
        parser.add_argument(flag, type=Path, metavar="FILE", help=f"pairs or groups to {verb}")
    parser.add_argument("--base", default="urn:lexloom:", metavar="IRI", help="of SKOS concepts")
    add_results(parser)


def _export_to(options: Options) -> None:
    """Write a finished thesaurus as TSV, Solr or Elasticsearch synonyms, SKOS or word2vec."""
    text = _export(options)
    if options.out:
        artifacts.write_text(options.out, text)
    else:
        sys.stdout.buffer.write(text.encode())


def _export(options: Options) -> str:
    from lexloom.lexicon.user_files import read_groups
    from lexloom.thesaurus.export import formats, synonyms
    from lexloom.thesaurus.published import Published

    run = Published(results_folder(options))
    method, threshold = run.choose_method(options.method), options.threshold
    as_pairs = options.format in _PAIR_FORMATS
    if (options.accept or options.reject) and not as_pairs:
        raise LexloomError(f"--accept and --reject apply to {', '.join(_PAIR_FORMATS)} only.")
    if options.format == "word2vec":
        return run.word2vec(method)
    top = options.top or (PAIR_TOP if as_pairs else 10)
    links = synonyms.links(run, method, top, hide_variants=options.hide_variants)
    if not as_pairs:
        return formats.tsv(run, (x for x in links if threshold is None or x.score >= threshold))
    if threshold is None:
        if artifacts.read_meta(run.folder / method)["settings"]["method"] != "whitened":
            raise LexloomError(
                f"The scores of '{method}' have their own scale: give --threshold. "
                f"'lexloom score synonyms --method {method}' shows what each value yields."
            )
        threshold = _BEST_THRESHOLD
    close = (
        pair for pair, score in synonyms.mutual_pairs(run, links).items() if score >= threshold
    )
    accept, reject = (
        read_groups(file) if file else [] for file in (options.accept, options.reject)
    )
    pairs = synonyms.curate(close, accept, reject)
    print(f"{len(pairs):,} pairs, at the threshold {threshold}.", file=sys.stderr)
    if not run.meta["wordnet_antonyms"]:
        print(
            "The run had no list of antonyms (thesaurus.antonyms): look out for opposites.",
            file=sys.stderr,
        )
    if options.format != "skos":
        return formats.solr(pairs)
    if not re.fullmatch(r'[A-Za-z][\w+.-]*:[^\s<>"{}|^`\\]*', options.base):
        raise LexloomError(f"--base must be an IRI, such as urn:lexloom:, not '{options.base}'.")
    return formats.skos(run.column("pos"), pairs, options.base, run.meta["settings"]["language"])
