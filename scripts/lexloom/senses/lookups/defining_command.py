"""The command `define`."""

from lexloom.contexts.marking import read_marked, unmark
from lexloom.dictionary import opening
from lexloom.dictionary.defining import define as ranked_senses
from lexloom.dictionary.linking import Linker
from lexloom.encoder import hub
from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, locate
from lexloom.sense_space import weights
from lexloom.senses.lookups.published import PublishedSenses
from lexloom.terminal.layout import print_json, wrapped
from lexloom.terminal.options import Options, local_settings

_SHOWN, _FIELDS = 5, ("id", "word", "pos", "definition")


def define(options: Options) -> None:
    if bool(options.text) == bool(options.file):
        raise LexloomError('Give a sentence, as in "The [bank] was steep.", or else --file.')
    texts = read_marked(options.file) if options.file else [" ".join(options.text)]
    uses, settings = list(map(unmark, texts)), local_settings()
    language, space = settings.language, settings.senses.space
    name = opening.dictionary_name(options.dictionary or settings.senses.dictionary, language)
    if name == opening.NONE:
        raise LexloomError("There is no dictionary to look in. Name one with --dictionary.")
    database = locate(settings.wordnet, DOWNLOAD_TO) if name == opening.WORDNET else None
    dictionary, file = opening.open_dictionary(name, database), space.weights
    if file == "train":
        run = PublishedSenses(settings.output)
        file = str(run.folder / run.method / weights.FILE)
    from lexloom.sense_space.encoder import SenseEncoder  # torch is slow to import

    embed = SenseEncoder(
        language,
        weights=file,
        model=space.model and hub.fetch(space.model, space.revision),
        device=settings.compute.device,
        precision=settings.encoder.precision,
    ).embed
    linker = Linker(language, opening.READ if file else opening.SHIPPED)
    answers = ranked_senses(uses, dictionary, linker, embed, language)
    for number, (text, use, found) in enumerate(zip(texts, uses, answers, strict=True)):
        rows = [
            {field: getattr(x, field) for field in _FIELDS} | {"chance": round(chance, 4)}
            for x, chance in found[: options.top or (None if options.json else _SHOWN)]
        ]
        if options.json:
            print_json({"text": text, "senses": rows}, on_one_line=True)
        elif options.file:
            header = [] if number else [["text", *_FIELDS, "chance"]]
            print(as_tsv([*header, *([text, *row.values()] for row in rows or [{}])]), end="")
        elif rows:
            for x in rows:
                said = f"{x['word']} ({x['pos']}): {x['definition']}"
                print(*wrapped(said, 99, f"{x['chance']:4.0%}  ", " " * 6), sep="\n")
        else:
            raise LexloomError(f"The dictionary lacks '{use.word}'.")
