"""The commands of the polar branch."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexloom.contexts.marking import read_marked, unmark
from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.polar.lookups import display
from lexloom.terminal.layout import aligned, filled_columns, print_ending, print_json
from lexloom.terminal.options import (
    AddCommand,
    Options,
    add_marked_texts,
    add_results,
    add_top,
    local_settings,
    results_folder,
)

if TYPE_CHECKING:
    from lexloom.polar.lookups.lookup import PolarSpace, Scale

_View = tuple[dict[str, Any], str]  # for --json, and for people


def add_commands(add: AddCommand) -> None:
    parser = add("polar", _polar)
    add_marked_texts(parser)
    parser.epilog = "Two texts are compared."
    add_top(parser)
    parser.add_argument(
        "--axis",
        action="append",
        metavar="LEFT:RIGHT",
        help="show this axis, or the mean of several joined by +; may be repeated",
    )
    parser.add_argument(
        "--all-axes", action="store_true", help="show the largest values, however obscure the axes"
    )
    parser.add_argument(
        "--explain", metavar="CLASSIFIER", help="explain this model's decision on a plain text"
    )
    parser.add_argument("--model", metavar="NAME", help="the model to look into")
    parser.add_argument("--layer", type=int, metavar="N", help="its layer; -1 is the last")
    parser.add_argument("--method", metavar="NAME", help="best (default), basis or projection")
    parser.add_argument("--results", metavar="FOLDER", help="a run whose space to use")
    parser = add("score squad", _score_squad)
    parser.add_argument("predicted", type=Path, metavar="PREDICTED")
    parser.add_argument("gold", type=Path, metavar="GOLD")
    parser = add("score survey", _score_survey)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    add_results(parser, method=False)


def _polar(options: Options) -> None:
    """Show the word in brackets on scales between opposite senses: "Ocean [waves] crash."."""
    from lexloom.polar.lookups.lookup import PolarSpace
    from lexloom.published.branch import is_built

    texts = options.text
    if len(texts) > 1 and not any(" " in x for x in texts) and "".join(texts).count("[") < 2:
        texts = [" ".join(texts)]  # typed without quotes
    if options.explain:
        others = (options.file, options.axis, options.model, options.layer, options.method)
        if len(texts) != 1 or any(option is not None for option in others):
            raise LexloomError(
                "--explain takes one plain text, and chooses its own axes and layer."
            )
    elif bool(texts) == bool(options.file) or len(texts) > 2:
        raise LexloomError('Give one or two texts, as in "ocean [waves] crash", or else --file.')
    settings = local_settings()
    built = settings.output if is_built(settings.output_folder, "polar") else None
    results = options.results or built
    if not (results or options.model) and settings.language != "en":
        raise LexloomError(f"Polar profiles are for English only, not for '{settings.language}'.")
    if not (results or options.explain) and settings.polar != type(settings.polar)():
        raise LexloomError("config.yaml has settings for polar. Build them with: lexloom run polar")
    space = PolarSpace(
        results,
        options.method,
        model=options.model or (None if results else settings.encoder.model),
        layer=options.layer,
        wordnet=settings.wordnet,
        device=settings.compute.device,
    )
    if options.file:
        _tabulate(space, read_marked(options.file), options)
    else:
        view = _explanation if options.explain else _comparison if len(texts) == 2 else _profile
        answer, shown = view(space, texts, options)
        print_json({"text": texts[0]} | answer) if options.json else print(shown)


def _profile(space: "PolarSpace", texts: list[str], options: Options) -> _View:
    scales = space.profile(texts[0], options.top, axes=options.axis, all_axes=options.all_axes)
    bars = display.bars([[scale] for scale in scales], display.keys(scales, space.axes))
    answer = {"word": unmark(texts[0]).word, "scales": list(map(_plain, scales))}
    return answer, f"{texts[0]}\n\n{bars}"


def _comparison(space: "PolarSpace", texts: list[str], options: Options) -> _View:
    first, second = texts
    pairs = space.compare(first, second, options.top, axes=options.axis, all_axes=options.all_axes)
    bars = display.bars(pairs, display.keys([one for one, _ in pairs], space.axes), "AB")
    scales = [_plain(one) | {"other_value": other.value} for one, other in pairs]
    return {"other": second, "scales": scales}, f"A: {first}\nB: {second}\n\n{bars}"


def _explanation(space: "PolarSpace", texts: list[str], options: Options) -> _View:
    found = space.explain(texts[0], options.explain, options.top)
    parts = list(zip(found.scales, found.contributions, strict=True))
    notes = [f"{'for' if share > 0 else 'against'} {abs(share):.2f}" for _, share in parts]
    bars = display.bars([[scale] for scale in found.scales], notes)
    answer = {"label": found.label, "probability": found.probability, "margin": found.margin}
    verdict = f"{found.label}, with probability {found.probability:.3f}, by {found.margin:.2f}"
    scales = [_plain(scale) | {"contribution": share} for scale, share in parts]
    return answer | {"scales": scales}, f"{verdict} logits\n\n{bars}"


def _plain(scale: "Scale") -> dict[str, Any]:
    poles = {"left": scale.left, "right": scale.right}
    definitions = {f"{side}_definition": pole.definition for side, pole in poles.items()}
    return asdict(scale) | {side: pole.word for side, pole in poles.items()} | definitions


def _tabulate(space: "PolarSpace", texts: list[str], options: Options) -> None:
    names, rows = options.axis or space.axes, space.coordinates(texts, axes=options.axis)
    if not options.json:
        print(as_tsv([["text", "word", *names]]), end="")
    for text, row in zip(texts, rows, strict=True):
        values = [round(value, 4) for value in row.tolist()]
        if options.json:
            answer = {"text": text, "values": dict(zip(names, values, strict=True))}
            print_json(answer, on_one_line=True)
        else:
            print(as_tsv([[text, unmark(text).word, *values]]), end="")


def announce(output: str) -> None:
    from lexloom.polar.lookups.published import PARITY, PublishedPolar

    run = PublishedPolar(output)
    if run.meta["settings"]["polar"]["ratings"]:
        print("\nSpearman's correlation with people's ratings, on the untuned words:")
    else:
        print("\nScoring was skipped: there are no ratings (see polar.ratings).")
    for rows in filter(None, (run.tsv("scores.tsv"), run.tsv(PARITY))):
        print(f"\n{filled_columns(rows)}")
    print_ending(run.folder, "", ["polar", run.meta["settings"]["polar"]["sentences"][0]])


def _score_squad(options: Options) -> None:
    """Score answers against SQuAD 1.1 or 2.0: a JSON object of answers by id, and the data set."""
    from lexloom.polar.tasks.examples import read_examples, read_json
    from lexloom.polar.tasks.squad import score_answer

    predicted, questions = read_json(options.predicted), read_examples(options.gold)
    if not (isinstance(predicted, dict) and all(isinstance(x, str) for x in predicted.values())):
        raise LexloomError(f"{options.predicted} should map each question's id to an answer.")
    scores = [score_answer(predicted[x.id], x.answers) for x in questions if x.id in predicted]
    if not scores:
        raise LexloomError(f"{options.predicted} answers no question of {options.gold}.")
    figures = (f"{x} {100 * sum(y[x] for y in scores) / len(questions):.3f}" for x in scores[0])
    print(*figures, f"on {len(questions):,} questions", sep=", ")
    if missing := len(questions) - len(scores):
        print(f"Without an answer, and so scored zero: {missing:,}")


def _score_survey(options: Options) -> None:
    """Score filled-in copies of the polar branch's survey.tsv."""
    from lexloom.polar.lookups.published import PublishedPolar
    from lexloom.polar.scoring import survey

    key = PublishedPolar(results_folder(options)).folder / survey.KEY
    shares, answers = survey.score_answers(options.files, key)
    rows = {"answers": shares, "random": survey.by_chance()}
    header = ["top k all chosen", *map(str, range(1, len(shares) + 1))]
    print(aligned([header, *([name, *(f"{x:.3f}" for x in row)] for name, row in rows.items())]))
    print(f"\nAnswered items: {answers:,}")
