"""The command `export`."""

import sys
from collections.abc import Sequence

from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.pairs import decisions_file
from lexloom.pairs.relations import ordered
from lexloom.terminal.destination import write_export
from lexloom.terminal.layout import printable
from lexloom.terminal.options import Options, results_folder
from lexloom.terminal.progress import warn
from lexloom.thesaurus.export import choice, concepts, curation, minor_senses, search, terminology
from lexloom.thesaurus.export.defaults import LUCENE_FORMATS, PAIR_FORMATS, SEARCH_FORMATS
from lexloom.thesaurus.published import Published


def export(options: Options) -> None:
    run = Published(results_folder(options), options.method)
    form = "solr" if options.format == "elasticsearch" else options.format
    write_export(lambda: _text(run, form, options), options, run, options.format)


def _text(run: Published, form: str, options: Options) -> str:
    if (options.accept or options.reject) and form not in PAIR_FORMATS:
        raise LexloomError(f"--accept and --reject apply to {', '.join(PAIR_FORMATS)} only.")
    if options.narrower and form not in (*SEARCH_FORMATS, "skos"):
        raise LexloomError(f"--narrower applies to {', '.join(SEARCH_FORMATS)} only.")
    if form == "word2vec":
        return run.word2vec()
    if options.narrower or options.confidence is not None:
        run.need_relations("--narrower" if options.narrower else "--confidence")
    limits = choice.Limits(
        options.confidence,
        options.threshold,
        options.top,
        options.hide_variants,
        narrower=options.narrower or (form == "skos" and run.has_relations),
        inflections=form not in SEARCH_FORMATS,  # an engine has its stemmer
    )
    if form == "tsv":
        return _neighbour_table(run, limits, options)
    rules = _rules(run, choice.with_defaults(run, limits), options)
    if form in SEARCH_FORMATS:
        writers = {"elasticsearch-api": search.elasticsearch_api, "querqy": search.querqy}
        return writers.get(form, search.solr)(rules)
    language = run.meta["settings"]["language"]
    if form == "tbx":
        return terminology.tbx(concepts.grouped(run.frequency, rules), run.column("pos"), language)
    group = concepts.grouped if run.has_relations else concepts.one_for_each_word
    return terminology.skos(group(run.frequency, rules), options.base, language)


def _neighbour_table(run: Published, limits: choice.Limits, options: Options) -> str:
    header = ["word", "rank", "neighbour", "score", "frequency", "variant"]
    if run.has_relations:  # last, as users' scripts may count columns
        header += ["relation", "confidence"]
    decided = decisions_file.read(run.decisions_file(options.decisions), run.frequency).rows()
    variants, lines = run.column("variants"), list[Sequence[object]]([header])
    for row in choice.first_neighbours(run, limits):
        word, other = row["word"], row["neighbour"]
        row |= {"frequency": run.frequency[other], "variant": dict(variants[word]).get(other, "")}
        row |= decided[word, other]._asdict() if (word, other) in decided else {}
        if not limits.confidence or round(row["confidence"], 6) >= limits.confidence:
            lines.append([round(x, 4) if isinstance(x, float) else x for x in map(row.get, header)])
    return as_tsv(lines)


def _rules(run: Published, limits: choice.Limits, options: Options) -> choice.Rules:
    decided = decisions_file.read(path := run.decisions_file(options.decisions), run.frequency)
    rules = choice.choose(run, limits, decided)
    if options.format in SEARCH_FORMATS and not options.minor_senses:
        held = minor_senses.held_back(rules, run, _say)
        rules = {pair: rule for pair, rule in rules.items() if ordered(*pair) not in held}
    if options.accept:
        rules = curation.accept(rules, options.accept)
    if options.reject:
        rules = curation.reject(rules, options.reject)
    if options.format in LUCENE_FORMATS:
        rules = search.hold_back_signs(rules, warn)
    at = " and ".join(f"the {name} {value}" for name, value in limits.cuts().items())
    after = f", after the {len(decided.verdicts):,} decisions in {path}" * bool(decided.verdicts)
    _say(f"{len(set(map(frozenset, rules))):,} pairs, at {at}{after}.")
    if not (run.has_relations or run.meta["wordnet_antonyms"]):
        _say("The run had no list of antonyms (thesaurus.antonyms): look out for opposites.")
    return rules


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr)
