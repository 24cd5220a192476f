"""Moved pairs and lists, in a terminal."""

from collections import Counter
from collections.abc import Sequence

from lexloom.terminal.moves import Row, columns


def pair_lines(rows: Sequence[Row]) -> list[str]:
    return columns(
        [
            [f"{x['word']} / {x['neighbour']}", _state(x["old"]), "→", _state(x["new"]), _said(x)]
            for x in rows
        ]
    )


def pair_remark(rows: Sequence[Row]) -> str:
    """Each pair counts once, so that what is left over is what needs a look."""
    counts = Counter("decided" if row["decision"] else _cause(row) for row in rows)
    parts = ", ".join(f"{why}: {count:,}" for why, count in counts.items() if why)
    return parts and f"({parts})"


def list_lines(rows: Sequence[Row]) -> list[str]:
    def words(own: Sequence[Row], sign: str) -> str:
        return f"{sign} {', '.join(x['word'] for x in own)}  " if own else ""

    return columns([[x["word"], words(x["new"], "+") + words(x["lost"], "-")] for x in rows])


def _state(state: Row | None) -> str:
    if not state:
        return "-"
    if "score" in state:
        return f"{state['score']:.2f}"
    return f"{state['confidence']:.2f} {state['relation']}"


def _cause(row: Row) -> str:
    word = "new word" if row["new"] else "word gone"
    texts = {"word": word, "minor_sense": "minor sense", "slight": "slight move"}
    texts["excluded"] = "antonym or inflection"
    return texts.get(row.get("cause", ""), "")


def _said(row: Row) -> str:
    return "; ".join(filter(None, [_cause(row), row["decision"] and f"decided: {row['decision']}"]))
