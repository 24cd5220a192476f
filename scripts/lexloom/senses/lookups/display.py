"""An entry, and a concordance, in a terminal."""

import re
import shutil
from collections.abc import Iterator, Sequence
from itertools import groupby

from wcwidth import rjust, width

from lexloom.files.tables import as_tsv
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.senses.drafting.tables import Row, heading, is_flagged, span
from lexloom.terminal.layout import concordance_line, printable, wrapped

_FEW_USES = 20
_TITLE, _SOURCE = 10, 20  # columns


def entry_text(entry: Row) -> str:
    lines = [line for part in entry["parts"] for line in ("", *_part(entry, part))]
    lines += ["", "Phrases"] if entry["phrases"] else []
    for x in entry["phrases"]:
        text = f"{x['phrase']} ({x['frequency']:,}): {x['definition']}"
        lines += wrapped(text, _columns(), "   ", " " * 6)
    return "\n".join(map(printable, lines[1:]))


def _part(entry: Row, part: Row) -> Iterator[str]:
    senses = [sense for sense in entry["senses"] if sense["pos"] == part["pos"]]
    uses, pos = sum(x["uses"] for x in senses), f"{part['pos']}, " * (part["pos"] in CONTENT)
    found = f"{_counted(len(senses), 'sense')} in {_counted(uses, 'use')}"
    forms = f"  {', '.join(part['forms'])}" * (len(part["forms"]) > 1)
    yield f"{entry['word']}  ({pos}{_counted(part['frequency'], 'occurrence')}; {found}){forms}"
    if uses < _FEW_USES:
        yield "So few uses may hide other senses."
    for sense in senses:
        yield from ("", *wrapped(_heading(sense), _columns(), "", "   "))
        if is_flagged(sense):
            chance = f"{sense['missing']:.0%} likely to be missing from the dictionary"
            yield from _wrapped("new?", chance)
        yield from _wrapped("near", ", ".join(map(_neighbour, sense["neighbours"])))
        for group in sense["sketch"]:
            yield from _wrapped(group["relation"], ", ".join(map(_collocate, group["collocates"])))
        for use in sense["examples"]:
            yield from _wrapped("e.g.", str(span(use)))


def in_order(uses: list[Row], side: str | None) -> list[Row]:
    """By the words on one side, the nearest first."""

    def context(use: Row) -> list[str]:
        text = use["text"][: use["start"]] if side == "left" else use["text"][use["end"] :]
        return re.findall(r"\w+", text.casefold())[:: -1 if side == "left" else 1]

    return sorted(uses, key=context) if side else sorted(uses, key=_group)


def _group(use: Row) -> tuple[bool, int, str]:
    return not use["sense"], use["sense"] or 0, use.get("phrase") or "~"


def concordance_text(senses: Sequence[Row], uses: Sequence[Row], *, grouped: bool) -> str:
    """A line starts with its number in the sample, or else with the end of its source."""
    tags = [str(use.get("line") or use["document"][-_SOURCE:]) for use in uses]
    if not grouped:
        tags = [f"{tag} #{use['sense'] or '-'}" for tag, use in zip(tags, uses, strict=True)]
    margin, blocks = max(map(width, tags := list(map(printable, tags)))), []
    widest = max(width(span(use).word) for use in uses) + margin
    for _, group in groupby(zip(uses, tags, strict=True), lambda x: grouped and _group(x[0])):
        (first, _), *_ = members = list(group)
        lines = [rjust(tag, margin) + concordance_line(*span(x), widest) for x, tag in members]
        if grouped:
            title = _heading(senses[first["sense"] - 1]) if first["sense"] else first["phrase"]
            lines.insert(0, printable(title or "In no sense of the entry"))
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def concordance_table(uses: Sequence[Row]) -> str:
    rows = [["source", "sense", "phrase", "left", "word", "right"]]
    for use in uses:
        text, start, end = span(use)
        sides = text[:start], text[start:end], text[end:]
        rows.append([use["document"], use["sense"], use.get("phrase", ""), *sides])
    return as_tsv(rows)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _heading(sense: Row) -> str:
    draft = " (a draft)" if sense["draft"] else ""
    return f"{sense['sense']}. {heading(sense)}{draft}  {sense['share']:.0%}"


def _collocate(x: Row) -> str:
    """No line breaks between it and its figures."""
    return f"{x['word']} {x['count']} ({x['log_dice']:.1f})".replace(" ", "\xa0")


def _neighbour(near: Row) -> str:
    relation = f" ({near['relation']})" * (near["relation"] != "related")
    return f"{near['word']}{'#' + str(near['sense']) if (near['sense'] or 1) > 1 else ''}{relation}"


def _columns() -> int:
    return max(shutil.get_terminal_size((100, 24)).columns - 1, 40)


def _wrapped(title: str, text: str) -> list[str]:
    lines = wrapped(text, _columns(), f"   {title:{_TITLE}}  ", " " * (_TITLE + 5))
    return [line.replace("\xa0", " ") for line in lines]
