"""The commands of the substitution branch."""

from dataclasses import asdict

from lexloom.contexts.marking import read_marked
from lexloom.encoder import hub
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.terminal.layout import aligned, filled_columns, print_ending, print_json
from lexloom.terminal.options import AddCommand, Options, add_marked_texts, add_top, local_settings


def add_commands(add: AddCommand) -> None:
    parser = add("substitute", _substitute)
    add_marked_texts(parser)
    add_top(parser)
    parser.add_argument("--candidates", metavar="A,B", help="rank these lemmas, and no others")
    parser.add_argument("--max-level", metavar="LEVEL", help="keep to CEFR levels up to this one")
    parser.add_argument(
        "--levels", metavar="FILE", action="append", help="a CEFR word list; may be repeated"
    )
    parser.add_argument("--model", metavar="NAME", help="a masked language model of your choice")
    parser.add_argument("--results", metavar="FOLDER", help="a run whose thesaurus to use")


def _substitute(options: Options) -> None:
    """Find substitutes for the word in brackets: "She is a [bright] student."."""
    from lexloom.substitution.substituter import Substituter

    if bool(options.text) == bool(options.file):
        raise LexloomError('Give a sentence, as in "a [bright] student", or else --file.')
    texts = read_marked(options.file) if options.file else [" ".join(options.text)]
    settings = local_settings()
    is_built = (settings.output_folder / "thesaurus" / artifacts.META).exists()
    thesaurus = settings.substitution.thesaurus or (settings.output if is_built else None)
    configured = settings.encoder.model if settings.encoder.is_named else None
    if configured and (options.model or not _fills_masks(configured)):
        configured = None  # it was chosen for another branch
    substituter = Substituter(
        options.results or thesaurus,
        levels=options.levels or settings.substitution.levels,
        model=options.model or configured,
        device=settings.compute.device,
    )
    given = options.candidates and [x.strip() for x in options.candidates.split(",") if x.strip()]
    answers = substituter.substitute_all(
        texts, options.top, candidates=given, max_level=options.max_level
    )
    for number, (text, found) in enumerate(zip(texts, answers, strict=True)):
        if options.json:
            answer = {"text": text, "substitutes": list(map(asdict, found))}
            print_json(answer, on_one_line=bool(options.file))
        elif options.file:
            rows = [[text, n, x.word, round(x.score, 4), x.level] for n, x in enumerate(found, 1)]
            header = [] if number else [["text", "rank", "substitute", "score", "level"]]
            print(as_tsv([*header, *(rows or [[text, None, None, None, None]])]), end="")
        elif found:
            lines = aligned([[x.word, f"{x.score:.3f}", x.level or ""] for x in found]).splitlines()
            width = max(map(len, lines))
            print(*(f"{a:{width}}  {x.text}" for a, x in zip(lines, found, strict=True)), sep="\n")
        else:
            print("No substitute fits.")


def _fills_masks(name: str) -> bool:
    if not hub.may_fill_masks(hub.locate(name)):
        return False
    from lexloom.substitution.masked import load_if_masked

    return load_if_masked(hub.fetch(name)) is not None


def announce(output: str) -> None:
    from lexloom.substitution.published import PublishedSubstitution

    run = PublishedSubstitution(output)
    scores = run.tsv("scores.tsv")
    print(f"\nScores in per cent, on the part '{scores[0]['split']}':\n")
    print(filled_columns(scores, "split"))
    if run.is_demonstration:
        print(
            "\nThis is a DEMONSTRATION on a few made-up sentences, so its scores mean little. "
            "For a benchmark, set substitution.data."
        )
    print_ending(run.folder, "ranking.parquet", ["substitute", "She is a [bright] student."])
