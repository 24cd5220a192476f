"""The command `export-senses`."""

import json
from collections.abc import Sequence
from itertools import chain

from lexloom.corpus.exports import sealed
from lexloom.files.errors import LexloomError
from lexloom.senses.drafting.tables import Row
from lexloom.senses.export import dmlex, durel, lift, tei
from lexloom.senses.export.wordnet_lmf import wordnet_lmf
from lexloom.senses.lookups.drafts import Drafts
from lexloom.senses.lookups.published import public
from lexloom.terminal.destination import destination, write_export
from lexloom.terminal.options import Options

_FOR_EDITORS = {"dmlex": dmlex.dmlex, "tei": tei.tei, "lift": lift.lift}


def export(drafts: Drafts, options: Options) -> None:
    run = drafts.run
    if options.format != "durel":
        write_export(lambda: _text(drafts, options), options, run, options.format)
        return
    if not options.out:
        raise LexloomError("DURel takes a file for each word. Name a folder with --out.")
    folder, (entries, by_word) = destination(options, run, "durel"), _chosen(drafts, options.words)
    uses = [] if options.words else [use for use in run.all_uses() if use["word"] not in by_word]
    uses += chain.from_iterable(by_word.values())
    pos_of = {(x["word"], sense["sense"]): sense["pos"] for x in entries for sense in x["senses"]}
    durel.write_study([use | {"pos": pos_of[use["word"], use["sense"]]} for use in uses], folder)


def _chosen(drafts: Drafts, words: Sequence[str]) -> tuple[list[Row], dict[str, list[Row]]]:
    """Each once, however many of its forms were named, and the uses that the run may lack."""
    if not words:
        return drafts.of_all()
    found = {draft.entry["word"]: draft for draft in map(drafts.look_up, words)}
    return [x.entry for x in found.values()], {word: x.uses for word, x in found.items()}


def _text(drafts: Drafts, options: Options) -> str:
    entries, language = _chosen(drafts, options.words)[0], drafts.run.language
    if options.format in _FOR_EDITORS:
        return sealed(_FOR_EDITORS[options.format](entries, language), options.format)
    if options.format == "json":
        return json.dumps(list(map(public, entries)), ensure_ascii=False, indent=1) + "\n"
    return wordnet_lmf(entries, language)
