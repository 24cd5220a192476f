"""The command `export`, for a run of search."""

import sys

from lexloom.corpus.exports import sealed
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.search.export import lists, opensearch, solr
from lexloom.search.export.corrections import corrected
from lexloom.search.published import PublishedSearch
from lexloom.terminal.destination import destination, write_export
from lexloom.terminal.options import Options, results_folder

_WEIGHTED = {
    "solr": solr.synonyms,
    "querqy": lists.querqy,
}
_PLAIN = {
    "elasticsearch": lists.elasticsearch,
    "elasticsearch-api": lists.elasticsearch_api,
    "meilisearch": lists.meilisearch,
    "typesense": lists.typesense,
}
_ADVICE = {
    "solr": "They need the field type that 'lexloom export solr-field-type' gives.",
    "elasticsearch": "For all the rules, with their weights, use the format 'opensearch'.",
}


def export(options: Options) -> None:
    run, form = PublishedSearch(results_folder(options), options.method), options.format
    language = run.analyser.language
    if form == "solr-field-type":
        write_export(lambda: sealed(solr.field_type(language), form), options, run, form)
        return
    if form == "opensearch" and (not options.out or options.out.expanduser().is_file()):
        raise LexloomError("This format is two files. Give --out a folder for them.")
    rules = corrected(run, options.decisions, options.accept, options.reject)
    if form in _PLAIN:
        rules = lists.surest(rules)
    if form == "opensearch":
        texts = opensearch.files(rules, language)
        files = {destination(options, run, form, name): text for name, text in texts.items()}
        for path, text in files.items():
            artifacts.write_text(path, sealed(text, form))
    else:
        write_export(lambda: sealed((_WEIGHTED | _PLAIN)[form](rules), form), options, run, form)
    kind = "The surest rules" if form in _PLAIN else "Weighted rules"
    said = f"{kind} for {len({rule.query for rule in rules}):,} words and phrases."
    print(said, *filter(None, [_ADVICE.get(form)]), file=sys.stderr)
