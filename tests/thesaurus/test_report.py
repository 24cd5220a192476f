"""The report, in a real browser."""

import shutil

import pyarrow as pa
import pyarrow.parquet as pq
from playwright.sync_api import expect

from lexloom import Thesaurus
from lexloom.report.page import render

HOSTILE = "</script><img src=x onerror=alert(1)> <!-- word"


def shown(thesaurus, word):
    if not thesaurus.has_relations:
        return thesaurus.neighbours(word, 15)
    return [other for group in thesaurus.by_relation(word, 15).values() for other in group]


def test_searching(visit, finished):
    page, thesaurus = visit(finished.results / "report.html"), Thesaurus(finished.results)
    page.fill("#search", "planes")
    expect(page.locator(".headword")).to_have_text("plane")
    expected = shown(thesaurus, "plane")
    expect(page.locator(".column").first.locator("li a")).to_have_text([n.word for n in expected])
    expect(page.locator("#entry .concordance .line")).to_have_count(3)
    page.get_by_label("combsum").check()
    expect(page.locator(".column h3")).to_have_text(["best", "avg", "iso", "fasttext", "combsum"])
    page.locator(".column li a").first.click()
    expect(page.locator(".headword")).to_have_text(expected[0].word)
    page.fill("#search", "goverment")
    expect(page.locator("#message a").first).to_have_text("government")
    hits = {
        word: [n.word for n in shown(thesaurus, word) if n.gold] for word in thesaurus.words[:40]
    }
    word = max(hits, key=lambda word: len(hits[word]))
    page.fill("#search", word)
    assert hits[word]
    expect(page.locator(".column").first.locator(".gold a")).to_have_text(hits[word])


def test_scores_plots_and_settings(visit, finished):
    page = visit(finished.results / "report.html")
    scores = pq.read_table(finished.results / "thesaurus" / "scores.parquet").to_pylist()
    row = next(row for row in scores if (row["split"], row["metric"]) == ("untuned", "MAP"))
    cell = page.locator(".scores").first.locator("tr").nth(1).locator("td").nth(1)
    expect(cell).to_have_text("{value:.1f} {low:.1f} to {high:.1f}".format(**row))
    expect(page.locator("figure svg")).to_have_count(2)
    expect(page.locator("pre")).to_contain_text("news.txt")


def test_corpus_text_stays_text(visit, finished, tmp_path):
    shutil.copytree(finished.results / "thesaurus", tmp_path / "thesaurus")
    table = pq.read_table(path := tmp_path / "thesaurus" / "words.parquet")
    example = {"text": HOSTILE, "start": len(HOSTILE) - 4, "end": len(HOSTILE), "document": '"><b>'}
    rows = [row | {"examples": [example]} for row in table.to_pylist()]
    pq.write_table(pa.Table.from_pylist(rows, table.schema), path)
    (tmp_path / "report.html").write_text(render(tmp_path, sentences=True))
    page = visit(tmp_path / "report.html")
    expect(page.locator("#entry .concordance")).to_have_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)
