"""The commands of the substitution branch."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING

from lexloom.contexts.marking import read_marked, unmark
from lexloom.encoder import hub
from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.files.text import is_binary, read_lines
from lexloom.terminal.layout import (
    columns,
    filled_columns,
    print_ending,
    print_json,
    printable,
)
from lexloom.terminal.options import AddCommand, Options, add_marked_texts, local_settings, positive

if TYPE_CHECKING:
    from lexloom.substitution.substituter import HardWord, Substituter

_TOP, _TOP_EASIER = 10, 3
_MARK = re.compile(r"(?<!\\)\[(?!sic\])[^\[\]]*[^\W\d]")
_HEADINGS = {
    "GAP_from": "95% from",
    "GAP_to": "to",
    "GAP_gain": "gain over baseline",
    "GAP_p": "p",
    "best": "best guess",
    "oot": "out of ten",
    "P@1": "first right",
    "P@3": "top three right",
    "scored": "targets",
}


def add_commands(add: AddCommand) -> None:
    parser = add("substitute", _substitute)
    add_marked_texts(parser)
    parser.add_argument(
        "--top",
        type=positive,
        metavar="N",
        help=f"how many ({_TOP}; in a whole text {_TOP_EASIER})",
    )
    parser.add_argument("--candidates", metavar="A,B", help="rank these lemmas, and no others")
    parser.add_argument(
        "--max-level",
        metavar="LEVEL",
        help="keep to CEFR levels up to this one; with no word marked, list all above it",
    )
    parser.add_argument(
        "--whole-text", action="store_true", help="with --max-level: brackets mark nothing"
    )
    parser.add_argument(
        "--levels", metavar="FILE", action="append", help="a CEFR word list; may be repeated"
    )
    parser.add_argument("--model", metavar="NAME", help="a masked language model of your choice")
    parser.add_argument("--results", metavar="FOLDER", help="a run whose thesaurus to use")


def _substitute(options: Options) -> None:
    """Find substitutes for a word in [brackets], or easier ones for a text's hard words."""
    if bool(options.text) == bool(options.file):
        raise LexloomError('Give a sentence, as in "a [bright] student", or else --file.')
    if options.whole_text or (options.max_level and not _is_marked(options)):
        _list_hard_words(options)
        return
    try:
        texts = read_marked(options.file) if options.file else [" ".join(options.text)]
        unmark(texts[0])
    except LexloomError as error:
        hint = " For a text without marks, add --whole-text." if options.max_level else ""
        raise LexloomError(f"{error}{hint}") from None
    given = None if options.candidates is None else options.candidates.split(",")
    answers = _substituter(options).substitute_all(
        texts, options.top or _TOP, candidates=given, max_level=options.max_level
    )
    for number, (text, found) in enumerate(zip(texts, answers, strict=True)):
        if options.json:
            answer = {"text": text, "substitutes": list(map(asdict, found))}
            print_json(answer, on_one_line=bool(options.file))
        elif options.file:
            rows = [[text, n, x.word, round(x.score, 4), x.level] for n, x in enumerate(found, 1)]
            header = [] if number else [["text", "rank", "substitute", "score", "level"]]
            print(as_tsv([*header, *(rows or [[text, *[None] * 4]])]), end="")
        elif found:
            cells = [[x.word, f"{x.score:.3f}", x.level or "", x.text] for x in found]
            print(*columns(cells, right=[1]), sep="\n")
        else:
            print("No substitute fits.")


def _is_marked(options: Options) -> bool:
    """Whether at least half of the lines mark a word. Prose has brackets too, as in [12]."""
    if options.file and is_binary(options.file):
        return False
    lines = read_lines(options.file) if options.file else [" ".join(options.text)]
    marks = [bool(_MARK.search(line)) for line in lines if line.strip()]
    return 2 * sum(marks) >= len(marks)


def _list_hard_words(options: Options) -> None:
    if not options.max_level or options.candidates:
        raise LexloomError("A whole text needs --max-level, and takes no --candidates.")
    text: str | list[str] = " ".join(options.text)
    if options.file:
        from lexloom.corpus.reader import CorpusReader

        reader = CorpusReader()
        if not (text := [sentence.text for sentence in reader.read(options.file)]):
            reason = next(iter(reader.skipped_files.values()), "it holds no sentence")
            raise LexloomError(f"Cannot read {options.file}: {reason}.")
    words = _substituter(options).words_above(text, options.max_level, options.top or _TOP_EASIER)
    if options.json and options.file:
        for word in words:
            print_json(asdict(word), on_one_line=True)
    elif options.json:
        print_json({"text": text, "words": list(map(asdict, words))})
    else:
        _print_hard_words(words, options.max_level.upper())


def _print_hard_words(words: Iterable["HardWord"], level: str) -> None:
    count = helped = 0
    for (number, text), group in groupby(words, lambda x: (x.sentence, x.text)):
        hard, rows = list(group), []
        for word in hard:
            easier = ", ".join(f"{x.word} ({x.level})" for x in word.substitutes)
            rows.append([f"{word.word} ({word.level or 'unlisted'})", easier or "-"])
        print(printable(f"{number}. {text}"), *columns(rows), sep="\n   ", end="\n\n", flush=True)
        count, helped = count + len(hard), helped + sum(bool(x.substitutes) for x in hard)
    print(f"Words above {level} or unlisted: {count:,}. With an easier word that fits: {helped:,}.")


def _substituter(options: Options) -> "Substituter":
    if (settings := local_settings()).language != "en":
        raise LexloomError(f"Substitution is for English only, not for '{settings.language}'.")
    from lexloom.published.branch import is_built
    from lexloom.substitution.substituter import Substituter

    built = settings.output if is_built(settings.output_folder, "thesaurus") else None
    configured = settings.encoder.model
    if configured and (options.model or not _fills_masks(configured)):
        configured = None  # it was chosen for another branch
    return Substituter(
        options.results or settings.substitution.thesaurus or built,
        levels=options.levels or settings.substitution.levels,
        model=options.model or configured,
        device=settings.compute.device,
        wordnet=settings.wordnet,
    )


def _fills_masks(name: str) -> bool:
    if not hub.may_fill_masks(hub.locate(name)):
        return False
    from lexloom.substitution.weighing.masked import load_if_masked

    return load_if_masked(hub.fetch(name)) is not None


def announce(output: str) -> None:
    from lexloom.substitution.published import PublishedSubstitution

    run = PublishedSubstitution(output)
    scores = run.tsv("scores.tsv")
    print(f"\nScores in per cent, on the part '{scores[0]['split']}':\n")
    print(filled_columns([{_HEADINGS.get(x, x): row[x] for x in row} for row in scores], "split"))
    if any(row["GAP"] for row in scores):
        print("\nGAP is 100 if a method ranks the candidates as people did.")
    if run.is_demonstration:
        print(
            "\nThis is a DEMONSTRATION on a few made-up sentences, so its scores mean little. "
            "For a benchmark, set substitution.data."
        )
    print_ending(run.folder, "ranking.parquet", ["substitute", "She is a [bright] student."])
