"""The command `define`."""

from lexloom.contexts.marking import read_marked, unmark
from lexloom.dictionary.defining import define as ranked_senses
from lexloom.dictionary.linking import Linker
from lexloom.dictionary.opening import NONE, WORDNET, dictionary_name, open_dictionary
from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, locate
from lexloom.terminal.layout import print_json, wrapped
from lexloom.terminal.options import Options, local_settings

_SHOWN = 5


def define(options: Options) -> None:
    if bool(options.text) == bool(options.file):
        raise LexloomError('Give a sentence, as in "The [bank] was steep.", or else --file.')
    texts = read_marked(options.file) if options.file else [" ".join(options.text)]
    uses, settings = list(map(unmark, texts)), local_settings()
    language = settings.language
    if (
        name := dictionary_name(options.dictionary or settings.senses.dictionary, language)
    ) == NONE:
        raise LexloomError("There is no dictionary to look in. Name one with --dictionary.")
    dictionary = open_dictionary(
        name, locate(settings.wordnet, DOWNLOAD_TO) if name == WORDNET else None
    )
    from lexloom.sense_space.encoder import SenseEncoder  # torch is slow to import

    encoder = SenseEncoder(
        language, device=settings.compute.device, precision=settings.encoder.precision
    )
    answers = ranked_senses(uses, dictionary, Linker(language, True), encoder.embed, language)
    for number, (text, use, found) in enumerate(zip(texts, uses, answers, strict=True)):
        rows = [
            {
                "id": x.id,
                "word": x.word,
                "pos": x.pos,
                "definition": x.definition,
                "chance": round(chance, 4),
            }
            for x, chance in found[: options.top or (None if options.json else _SHOWN)]
        ]
        if options.json:
            print_json({"text": text, "senses": rows}, on_one_line=True)
        elif options.file:
            header = [] if number else [["text", "id", "word", "pos", "definition", "chance"]]
            print(as_tsv([*header, *([text, *row.values()] for row in rows or [{}])]), end="")
        elif rows:
            for x in rows:
                said = f"{x['word']} ({x['pos']}): {x['definition']}"
                print(*wrapped(said, 99, f"{x['chance']:4.0%}  ", " " * 6), sep="\n")
        else:
            raise LexloomError(f"The dictionary lacks '{use.word}'.")
