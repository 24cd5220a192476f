"""The command `export-senses`."""

import json
from collections.abc import Sequence

from lexloom.corpus.exports import sealed
from lexloom.files.errors import LexloomError
from lexloom.senses.export import dmlex, durel, lift, tei
from lexloom.senses.export.wordnet_lmf import wordnet_lmf
from lexloom.senses.lookups.published import PublishedSenses, Row, public
from lexloom.terminal.destination import destination, write_export
from lexloom.terminal.options import Options
from lexloom.terminal.progress import warn

_FOR_EDITORS = {"dmlex": dmlex.dmlex, "tei": tei.tei, "lift": lift.lift}


def export(run: PublishedSenses, options: Options) -> None:
    if options.format == "durel" and not options.out:
        raise LexloomError("DURel takes a file for each word. Name a folder with --out.")
    if not options.words and (stale := run.edited_since()):
        warn(f"The edits of {', '.join(sorted(stale))} are missing until 'lexloom run senses'.")
    if options.format != "durel":
        write_export(lambda: _text(run, options), options, run, options.format)
        return
    folder, found = destination(options, run, options.format), _chosen(run, options.words)
    uses = [use for _, word_uses in found for use in word_uses] or run.all_uses()
    entries = [entry for entry, _ in found] or run.entries()
    pos_of = {(x["word"], sense["sense"]): sense["pos"] for x in entries for sense in x["senses"]}
    durel.write_study([use | {"pos": pos_of[use["word"], use["sense"]]} for use in uses], folder)


def _chosen(run: PublishedSenses, words: Sequence[str]) -> list[tuple[Row, list[Row]]]:
    """Each once, however many of its forms were named."""
    return list({entry["word"]: (entry, uses) for entry, uses in map(run.look_up, words)}.values())


def _text(run: PublishedSenses, options: Options) -> str:
    entries = [entry for entry, _ in _chosen(run, options.words)] or run.entries()
    if options.format in _FOR_EDITORS:
        return sealed(_FOR_EDITORS[options.format](entries, run.language), options.format)
    if options.format == "json":
        return json.dumps(list(map(public, entries)), ensure_ascii=False, indent=1) + "\n"
    return wordnet_lmf(entries, run.language)
