"""Change that names the sense, with the shipped weights."""

import re

import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect

from change_projects import as_json, built, shown
from lexloom.change.published import PublishedChange
from pages import check_the_view, look_up
from runs import CASES

pytestmark = pytest.mark.slow
LINES = (CASES / "senses.txt").read_text().splitlines()
MONEY, RIVER, DOCTOR = LINES[:16], LINES[22:32], LINES[38:54]


@pytest.fixture(scope="module")
def decades(tmp_path_factory):
    """The river's bank is there throughout, and the lender's from the 1870s."""
    texts = {
        1855: RIVER[:4] + DOCTOR[0::4],
        1862: RIVER[4:7] + DOCTOR[1::4],
        1874: RIVER[7:9] + MONEY[:8] + DOCTOR[2::4],
        1889: RIVER[9:] + MONEY[8:] + DOCTOR[3::4],
    }
    folder = tmp_path_factory.mktemp("decades")
    (folder / "texts").mkdir()
    for year, lines in texts.items():
        (folder / "texts" / f"{year}.txt").write_text("\n".join(lines))
    (folder / "texts/1471-2105-3-12.txt").write_text("This bank of genes has no date.")
    (folder / "gold.tsv").write_text("bank\t1\ndoctor\t0\n")
    change = {"by": "decade", "min_count": 5, "binary_gold": "gold.tsv", "methods": ["best"]}
    change |= {"sgns": {"dimensions": 4, "epochs": 1, "min_count": 1, "threads": 1}}
    return built(folder, {"corpus": "texts", "change": change})


def test_a_sense_is_followed_through_the_decades(decades):
    rows = pq.read_table(decades.results / "change/best/senses.parquet").to_pylist()
    money = [x for x in rows if x["word"] == "bank" and x["sense"] == 1]
    assert [(x["period"], x["period_label"], x["share"]) for x in money] == [
        (1, "1850s", 0),
        (2, "1860s", 0),
        (3, "1870s", 8 / 10),
        (4, "1880s", 8 / 9),
    ]
    assert {x["share"] for x in rows if x["word"] == "doctor"} == {1}
    assert "1 of 43 sentences have no date" in decades.printed


def test_an_entry_says_what_changed_and_what_its_number_is(decades):
    bank = as_json(decades, "bank")
    assert bank["rank"] == 1 and bank["changed"] and bank["chance"] > 0.5
    money, river = bank["senses"]
    assert (money["change"], money["first"], river["change"]) == ("gained", "1870s", None)
    assert money["example"]["text"] in MONEY and river["example"]["text"] in RIVER
    assert re.fullmatch(r"gained '.+' \(0% to 84%\), first seen in 1874", bank["reason"])
    assert "financial institution" in money["label"] and "sloping land" in river["label"]
    assert [x["date"][:4] for x in money["dated"]] == ["1874"] * 2 and not river["dated"]
    printed = " ".join(shown(decades, "doctor").split())
    assert "The score is how far its uses" in printed and "Unsure: it has too few uses" in printed


def test_decisions_stand_beside_all_changed(decades):
    scores = {row["method"]: row for row in PublishedChange(decades.results).tsv("scores.tsv")}
    assert [(x["accuracy"], x["f1"]) for x in scores.values()] == [
        ("1.0", "1.0"),
        ("0.5", "0.6667"),
    ]
    assert list(scores) == ["best", "all changed"] and "all changed" in decades.printed


def test_the_report_plots_the_shares(decades, visit):
    page = visit(decades.results / "report.html")
    look_up(page, "banks", "bank")
    expect(page.locator("#entry .shares small")).to_have_text(["1850s", "1860s", "1870s", "1880s"])
    expect(page.locator("#entry .why")).to_contain_text("Changed: gained")
    money, river = (
        x.bounding_box()["height"] for x in page.locator(".stack").nth(2).locator("div").all()
    )
    assert money / river == pytest.approx(4, rel=0.05)
    check_the_view(page)
    expect(page.locator("#results")).to_contain_text("all changed, with 1.00 against 0.50")
