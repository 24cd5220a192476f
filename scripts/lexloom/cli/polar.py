"""Show the word in brackets on scales between opposite senses: "Ocean [waves] crash."."""

import argparse
import json
import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexloom.cli.options import add_marked_texts, configured_model, local_settings, positive
from lexloom.contexts.marking import read_marked, unmark
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_tsv
from lexloom.terminal.layout import aligned

if TYPE_CHECKING:
    from lexloom.polar.lookup import PolarSpace, Scale

_BAR = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_marked_texts(parser)
    parser.epilog = "Two texts are compared."
    parser.add_argument("--top", type=positive, default=10, metavar="N", help="default: 10")
    parser.add_argument(
        "--axis", action="append", metavar="LEFT:RIGHT", help="show this axis; may be repeated"
    )
    parser.add_argument(
        "--explain", metavar="CLASSIFIER", help="explain this model's decision on a plain text"
    )
    parser.add_argument("--model", metavar="NAME", help="the model to look into")
    parser.add_argument("--layer", type=int, metavar="N", help="its layer; -1 is the last")
    parser.add_argument("--method", metavar="NAME", help="best (default), basis or projection")
    parser.add_argument("--results", metavar="FOLDER", help="a run whose space to use")


def execute(options: argparse.Namespace) -> None:
    from lexloom.polar.lookup import PolarSpace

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
    is_built = (settings.output_folder / "polar" / artifacts.META).exists()
    results = options.results or (settings.output if is_built else None)
    if not (results or options.explain) and settings.polar != type(settings.polar)():
        raise LexloomError("config.yaml has settings for polar. Build them with: lexloom run polar")
    space = PolarSpace(
        results,
        options.method,
        model=options.model or (None if results else configured_model(settings)),
        layer=options.layer,
        wordnet=settings.wordnet,
        device=settings.compute.device,
    )
    if options.file:
        _tabulate(space, read_marked(options.file), options)
    elif options.explain:
        _explain(space, texts[0], options)
    elif len(texts) == 2:
        pairs = space.compare(texts[0], texts[1], options.top, axes=options.axis)
        rows = [_plain(one) | {"other_value": other.value} for one, other in pairs]
        shown = f"A: {texts[0]}\nB: {texts[1]}\n\n{_bars(pairs, 'AB')}"
        _print(options, {"text": texts[0], "other": texts[1], "scales": rows}, shown)
    else:
        scales = space.profile(texts[0], options.top, axes=options.axis)
        answer = {"text": texts[0], "word": unmark(texts[0]).word, "scales": [*map(_plain, scales)]}
        _print(options, answer, f"{texts[0]}\n\n{_bars([[scale] for scale in scales])}")


def _plain(scale: "Scale") -> dict[str, Any]:
    poles = {"left": scale.left, "right": scale.right}
    definitions = {f"{side}_definition": pole.definition for side, pole in poles.items()}
    return asdict(scale) | {side: pole.word for side, pole in poles.items()} | definitions


def _print(options: argparse.Namespace, answer: dict[str, Any], shown: str) -> None:
    print(json.dumps(answer, ensure_ascii=False, indent=1) if options.json else shown)


def _explain(space: "PolarSpace", text: str, options: argparse.Namespace) -> None:
    found = space.explain(text, options.explain, options.top)
    parts = list(zip(found.scales, found.contributions, strict=True))
    scales = [_plain(scale) | {"contribution": share} for scale, share in parts]
    answer = {"text": text, "label": found.label, "probability": found.probability}
    notes = [f"{'for' if share > 0 else 'against'} {abs(share):.2f}" for _, share in parts]
    verdict = (
        f"{found.label}, with probability {found.probability:.3f}, by {found.margin:.2f} logits"
    )
    shown = f"{verdict}\n\n{_bars([[scale] for scale in found.scales], notes=notes)}"
    _print(options, answer | {"margin": found.margin, "scales": scales}, shown)


def _tabulate(space: "PolarSpace", texts: list[str], options: argparse.Namespace) -> None:
    names, rows = options.axis or space.axes, space.coordinates(texts, axes=options.axis)
    if not options.json:
        print(as_tsv([["text", "word", *names]]), end="")
    for text, row in zip(texts, rows, strict=True):
        values = [round(value, 4) for value in row.tolist()]
        if options.json:
            answer = {"text": text, "values": dict(zip(names, values, strict=True))}
            print(json.dumps(answer, ensure_ascii=False))
        else:
            print(as_tsv([[text, unmark(text).word, *values]]), end="")


def _bars(rows: Sequence[Sequence["Scale"]], marks: str = " ", notes: Sequence[str] = ()) -> str:
    """A bar for each text, and under them what the two poles mean."""
    scales = [scale for row in rows for scale in row]
    longest = max(abs(scale.value) for scale in scales) or 1
    left, right = (max(len(getattr(x, side).word) for x in scales) for side in ("left", "right"))
    lines = []
    for number, row in enumerate(rows):
        for mark, x in zip(marks, row, strict=True):
            bar = "█" * round(abs(x.value) / longest * _BAR)
            bars = f"{bar * (x.value < 0):>{_BAR}}│{bar * (x.value > 0):{_BAR}}"
            poles = f"{x.left.word:>{left}} {bars} {x.right.word:{right}}"
            note = notes[number] if notes else x.axis * x.left.key.startswith(f"{x.axis}/")
            lines.append(f"{mark} {poles} {x.value:+6.2f}  {note}")
        width = max(shutil.get_terminal_size((100, 24)).columns - left - 4, 40)
        for pole in (row[0].left, row[0].right):
            if pole.definition:
                meaning = textwrap.shorten(
                    f"{pole.word}: {pole.definition}", width, placeholder="…"
                )
                lines.append(" " * (left + 3) + meaning)
    return "\n".join(map(str.rstrip, lines))


def announce_polar(output: str) -> None:
    """What is printed at the end of a run."""
    from lexloom.polar.published import PARITY, PublishedPolar

    run = PublishedPolar(output)
    if run.meta["settings"]["polar"]["ratings"]:
        print("\nSpearman's correlation with people's ratings, on the untuned words:")
    else:
        print("\nScoring was skipped: there are no ratings (see polar.ratings).")
    for rows in filter(None, (run.tsv("scores.tsv"), run.tsv(PARITY))):
        columns = [name for name in rows[0] if any(row[name] for row in rows)]
        print(f"\n{aligned([columns, *([row[name] for name in columns] for row in rows)])}")
    print(f'\nTry:    lexloom polar "{run.meta["settings"]["polar"]["sentences"][0]}"')
    print(f"Report: {Path(output, 'report.html')}")
    print(f"Spaces: {run.folder}/<method>/", flush=True)
