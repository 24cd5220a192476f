"""Trying queries and rejecting rules in the served page, in a real browser."""

import json
import shutil
import zipfile

from playwright.sync_api import expect

from lexloom.files import artifacts
from lexloom.report.page import render
from lexloom.search.rules import WEAK, Rule, write_rules
from pages import check_the_view, look_up
from served import downloaded, go_to, pair_line, serving

PATIENCE = {"timeout": 60_000}  # the first decision loads the English inflections


def try_query(page, query):
    go_to(page, "Review", "Try a query")
    page.get_by_role("textbox", name="Query").fill(query)
    page.keyboard.press("Enter")


def test_a_query_shows_its_rules_and_follows_their_rejection(shop, tab, tmp_path):
    with serving(shop.folder) as server:
        page = tab(server.address)
        try_query(page, "<b>couches</b>")
        before, after = (page.locator("#trial-pages > div").nth(n) for n in (0, 1))
        expect(after.locator("mark")).to_have_text(["sofa"] * 10, **PATIENCE)
        expect(before).to_contain_text("Nothing is found.")
        check_the_view(page)
        pair_line(page, "couches", "sofa").get_by_role("button", name="Reject").click()
        expect(after).to_contain_text("Nothing is found.", **PATIENCE)
        assert (shop.folder / "decisions.tsv").read_text().endswith("couch\tsofa\trejected\n")
        look_up(page, "couch")
        expect(page.locator("#entry-search .rejected")).to_contain_text("sofa")
        go_to(page, "Export")
        file = downloaded(page, page.get_by_role("button", name="opensearch"), tmp_path)
        settings = zipfile.ZipFile(file).read("opensearch/settings.json").decode()
        assert "refridgerator" in settings and "couch" not in settings


def test_an_expansion_is_marked_as_of_the_runs_language(shop, tab):
    meta = artifacts.read_meta(folder := shop.results / "search")
    meta["settings"]["language"] = "de"
    (folder / artifacts.META).write_text(json.dumps(meta))
    (file := shop.folder / "page.html").write_text(render(shop.results, sentences=True))
    page = tab(f"{file.as_uri()}#word=couch")
    expect(page.locator("#entry-search .rows .word").first).to_have_attribute("lang", "de")


def test_the_table_has_every_rule_and_any_can_be_rejected(shop, rules, lexloom, tab):
    weak = Rule("smart", "smart", 0.3, WEAK, "smart", 0.3)  # this shop has none of its own
    write_rules([*rules.values(), weak], shop.results / "search" / "best")
    with serving(shop.folder) as server:
        page = tab(f"{server.address}#pairs")
        pairs = {(x.headword, x.expansion) for x in (*rules.values(), weak)}
        expect(page.locator("#pairs .count")).to_have_text(f"{len(pairs):,} pairs")
        page.locator("#pairs input").fill("couches")
        expect(pair_line(page, "couch", "sofa")).to_be_visible()
        page.locator("#pairs input").fill(weak.query)
        pair_line(page, weak.query, weak.expansion).get_by_role("button").click()
        expect(page.locator("#notice")).to_contain_text("rejected")
        shutil.rmtree(shop.results / "cache" / "index_documents")
        try_query(page, "couch")
        expect(page.locator("#fault")).to_contain_text("--forcerun index_documents", **PATIENCE)
    assert "weak" not in [x["kind"] for x in json.loads(lexloom("rules", weak.query, "--json"))]
