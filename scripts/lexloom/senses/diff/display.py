"""Moved senses, in a terminal."""

from collections.abc import Sequence

from lexloom.terminal.layout import concordance_line
from lexloom.terminal.moves import Row


def sense_lines(rows: Sequence[Row]) -> list[str]:
    lines = []
    for row in rows:
        others = (f", {x} {_name(row[x])}" for x in ("from", "into") if x in row)
        lines.append(f"{row['word']}  {_name(row)}{''.join(others)}")
        if use := row["example"]:
            lines.append(f"  {concordance_line(use['text'], use['start'], use['end']).strip()}")
    return lines


def _name(sense: Row) -> str:
    return f"{sense['sense']}. {sense['label']} {sense['share']:.0%}"
