"""Padding, cutting and wrapping go by the columns that a terminal gives each letter."""

import pytest
from wcwidth import width

from lexloom.polar.lookups.display import bars
from lexloom.polar.lookups.lookup import Scale
from lexloom.polar.oracle.axes import Pole
from lexloom.senses.lookups.display import concordance_text
from lexloom.terminal.layout import aligned, columns, wrapped

SENTENCES = [
    "The sign read 北京烤鸭店 above the harbour gate.",
    "Ships from 上海 and 横浜 fill the harbour in May.",
    "The harbour was calm at dawn.",
    "The word हिन्दी was painted on a harbour wall.",
    "A ferry 🚢🚢 left the harbour at noon.",
    "港" * 90 + "harbour" + "港" * 90,
    "港" * 90 + " harbour " + "港" * 90,
]


@pytest.mark.parametrize("terminal", [60, 100])
def test_a_concordance_starts_its_word_in_one_column_and_fits(terminal, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(terminal))
    places = [(text, text.index("harbour")) for text in SENTENCES]
    uses = [
        {"sense": 1, "text": text, "start": n, "end": n + 7, "line": n + 1} for text, n in places
    ]
    _, *lines = concordance_text(
        [{"sense": 1, "label": "port", "share": 1, "draft": False}], uses, grouped=True
    ).splitlines()
    assert len({width(line.partition("[harbour]")[0]) for line in lines}) == 1
    assert terminal - 4 <= max(map(width, lines)) <= terminal


def test_tables():
    rows = [["港口", "1"], ["cafe\u0301", "上海"], ["ports", "22"]]
    assert aligned(rows).splitlines() == ["港口      1", "cafe\u0301   上海", "ports    22"]
    assert columns(rows) == ["港口   1", "cafe\u0301   上海", "ports  22"]


def test_wrapping():
    assert wrapped("北京 烤鸭店 上海", 12, "> ", "  ") == ["> 北京", "  烤鸭店", "  上海"]


def test_polar_bars(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")

    def pole(word):
        return Pole(**dict.fromkeys(Pole._fields) | {"word": word, "definition": "很 " * 60})

    scales = [[Scale("a", pole(x), pole(y), 1, None)] for x, y in (("寒冷", "热"), ("cold", "hot"))]
    lines = bars(scales, ["", ""]).splitlines()
    assert width(lines[0]) == width(lines[3]) and max(map(width, lines)) <= 60
