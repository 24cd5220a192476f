"""The ways through the report, in a real browser. Each branch's tests see to its own part."""

import json
import re
import shutil
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect

from lexloom import Thesaurus
from lexloom.report.page import _templates, published
from lexloom.report.recipes import recipes
from lexloom.thesaurus.published import LEFT_OUT, Published
from pages import PHONE, accessibility_faults, check_the_view, look_up, rendered, show_scores
from runs import REPO, SMALL_MODEL, plan

STORED = REPO / "tests" / "formats" / "1"  # four branches, and a German thesaurus
HOSTILE = "</script><img src=x onerror=alert(1)> <!-- word"


@pytest.fixture
def page(visit, finished):
    return visit(finished.results / "report.html")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return rendered(STORED, tmp_path_factory.mktemp("stored"))


def shows(page, word):
    expect(page.locator("#entry h1")).to_have_text(word)
    expect(page.locator("#entry")).to_be_visible()


def test_an_entry_holds_what_the_look_up_gives(page, finished):
    thesaurus = Thesaurus(finished.results)
    word = next(x for x in thesaurus.words if any(n.gold for n in thesaurus.neighbours(x, 15)))
    look_up(page, word)
    expected = [x for group in thesaurus.by_relation(word, 15).values() for x in group]
    expect(page.locator("#neighbours a")).to_have_text([x.word for x in expected])
    expect(page.locator("#neighbours .gold a")).to_have_text([x.word for x in expected if x.gold])
    examples = page.locator("#entry-examples .quotation b")
    expect(examples).to_have_text([x.text[x.start : x.end] for x in thesaurus.entry(word).examples])
    page.get_by_text("Compare the 9 methods").click()
    others = [x.word for x in Thesaurus(finished.results, "pca").neighbours(word, 10)]
    column = page.locator(".column", has=page.locator("h3:text-is('pca')"))
    expect(column.locator("a")).to_have_text(others)


def test_every_entry_has_an_address_and_back_works(page):
    page.keyboard.press("/")
    page.keyboard.type("planes")
    shows(page, "plane")
    address, link = page.url, page.locator("#neighbours a").first
    neighbour = link.inner_text()
    link.click()
    shows(page, neighbour)
    page.go_back()
    shows(page, "plane")
    expect(page.locator("#search")).to_have_value("planes")
    page.go_back()  # the six keys took one place
    expect(page.locator("#words")).to_be_visible()
    page.goto("about:blank")
    page.goto(address)
    shows(page, "plane")
    show_scores(page)
    page.go_back()
    shows(page, "plane")


def test_a_word_without_an_entry_shows_no_other(page):
    look_up(page, "plane")
    look_up(page, "planetoid", "No entry for “planetoid”")
    expect(page.locator("#entry .part")).to_have_count(0)
    look_up(page, "goverment", "No entry for “goverment”")
    page.locator("#entry .offer a").first.click()
    shows(page, "government")
    page.goto(page.url.replace("government", "xyzzy"))
    shows(page, "No entry for “xyzzy”")
    expect(page.locator("#entry")).to_contain_text("fewer than 10 sentences")


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("large", "it counts as an adjective, and this run took only nouns"),
        ("Sydney", "it is mostly a name"),
        ("say", "it counts as a verb"),
    ],
)
def test_why_a_word_was_left_out(page, finished, word, reason):
    rows = Published(finished.results).tsv(LEFT_OUT)
    count = next(int(row["frequency"]) for row in rows if row["word"] == word.lower())
    look_up(page, word, f"No entry for “{word}”")
    expect(page.locator(".absence").first).to_contain_text(f"occurs {count:,} times")
    expect(page.locator(".absence").first).to_contain_text(reason)


def test_an_inflected_form_gets_its_base_word_or_the_true_reason(page):
    look_up(page, "said", "No entry for “said”")
    reason = page.locator(".absence").first
    expect(reason).to_contain_text("is a form of “say”, which occurs")
    expect(reason).to_contain_text("it counts as a verb")
    look_up(page, "banked", "bank")


def test_two_swapped_letters_find_the_word(page, finished):
    words = Thesaurus(finished.results).words
    swaps = {x[:2] + x[3] + x[2] + x[4:]: x for x in words if len(x) in (4, 5) and x[2] != x[3]}
    hints = page.evaluate("(all) => all.map((x) => dictionary.close(x, 1)[0])", list(swaps))
    assert len(swaps) > 50 and hints == list(swaps.values())


def test_by_keyboard_alone(page):
    page.keyboard.press("Tab")
    expect(page.locator("#search")).to_be_focused()
    page.keyboard.type("plane\n")
    expect(page.locator(".headword")).to_be_focused()
    neighbour = page.locator("#neighbours a").first.inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    shows(page, neighbour)
    page.keyboard.type("/fire")
    shows(page, "fire")


def test_on_a_phone_a_tapped_word_is_in_view(page):
    page.set_viewport_size(PHONE)
    look_up(page, "plane")
    last = page.locator(".around a").last
    last.scroll_into_view_if_needed()
    word, place = last.inner_text(), page.evaluate("scrollY")
    assert place > 100
    last.click()
    shows(page, word)
    expect(page.locator(".headword")).to_be_in_viewport(ratio=1)
    page.go_back()
    shows(page, "plane")
    assert page.evaluate("scrollY") == place


def test_on_a_phone_a_view_opens_with_the_search_box(page):
    page.set_viewport_size(PHONE)
    address = f"{page.url}#scores"
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("#scores h1")).to_be_visible()
    page.wait_for_timeout(300)  # the browser's own jump comes late
    expect(page.locator("#search")).to_be_in_viewport(ratio=1)


def test_the_scores_open_with_the_result(page, finished):
    rows = pq.read_table(finished.results / "thesaurus" / "scores.parquet").to_pylist()
    wanted = {"split": "untuned", "subset": "all", "metric": "MAP"}
    rows = sorted((x for x in rows if wanted.items() <= x.items()), key=lambda x: -x["value"])
    best = next(row for row in rows if row["method"] == "best")
    rival = next(row for row in rows if row is not best)
    show_scores(page)
    result = f"{rival['method']}, with {best['value']:.1f} against {rival['value']:.1f} points"
    expect(page.locator("#scores h1 + *")).to_contain_text(result)
    gain = f"best differs from {rival['method']} by {best['value'] - rival['value']:+.1f} (95%"
    expect(page.locator(".test").first).to_contain_text(gain)
    table = page.locator(".scores").first
    expect(table.locator("th[scope=row]")).to_have_text([row["method"] for row in rows])
    cell = "{value:.1f} {low:.1f} to {high:.1f}".format(**rows[0])
    expect(table.locator("td").first).to_have_text(cell)
    measures = table.locator("th[scope=col]").all_inner_texts()[1:]
    expect(page.locator(".measures dt")).to_have_text([*measures, "Small figures"])
    chances = page.locator(".p").all_text_contents()
    assert {re.sub(r"= \d\.\d{3}$", "=", x) for x in chances} == {"p < 0.001", "p ="}
    expect(page.locator("figure svg")).to_have_count(1)


def test_each_method_shows_its_own_model_and_options(page):
    def recipe(name):
        return page.locator(f".recipe[data-method='{name}']")

    expect(recipe("avg")).to_contain_text("Averages the vectors")
    expect(recipe("avg").locator(".model")).to_have_text([f"Model: {SMALL_MODEL}, layer 2"])
    expect(recipe("iso").locator(".model")).to_have_text([f"Model: {SMALL_MODEL}, layer 0"])
    expect(recipe("fasttext").locator(".model")).to_have_text(["No pre-trained language model."])
    expect(recipe("combsum")).to_contain_text("Here those are agg-gen-agg and iso.")
    for option, methods in {
        "dimensions: 20": ["fasttext"],
        "power: 0.7": ["best"],
        "margin: 0.8": ["gen-agg", "agg-gen-all", "agg-gen-agg", "combsum"],
    }.items():
        expect(page.locator(".recipe", has_text=option).locator("h4")).to_contain_text(methods)
        expect(page.locator(".recipe", has_text=option)).to_have_count(len(methods))


def test_every_option_is_said_in_plain_words(finished):
    folders = [*published(finished.results).items(), *published(STORED).items()]
    found = (recipe for branch, folder in folders for recipe in recipes(branch, folder).values())
    options = [option for recipe in found for _, its in recipe.steps for option in its]
    assert len(options) > 100
    assert [x for x in options if not x.meaning or re.search(r"\[|null|true", x.value)] == []


@pytest.mark.parametrize(
    ("low", "p", "said"),
    [
        (3, 0.0001, "clear"),
        (0.01, 0.0496, "borderline"),
        (-0.1, 0.06, "chance"),
        (3, None, "clear"),
        (0.01, None, "borderline"),
    ],
)
def test_a_difference_is_clear_only_well_beyond_chance(low, p, said):
    judged = _templates().get_template("report/scores.html").module.judged
    for ends in ({"low": low, "high": 8}, {"low": -8, "high": -low}):
        assert judged(ends | {"p": p}, "clear", "borderline", "chance") == said


def test_the_default_best_shows_its_own_models_and_not_the_global_one(visit, tmp_path):
    """A stored run is given the recipe that the default settings would publish."""
    file = shutil.copytree(STORED / "thesaurus", tmp_path / "thesaurus") / "iso" / "meta.json"
    settings = plan()[1][-1].settings["folders"]["best"]["meta"]["settings"]
    models = {x["model"]: x["revision"] for x in settings["steps"] if x["stage"] == "model"}
    meta = json.loads(file.read_text()) | {"settings": settings, "model_revisions": models}
    file.write_text(json.dumps(meta))
    recipe = visit(rendered(tmp_path, tmp_path)).locator(".recipe")
    expected = ["paraphrase-mpnet-base-v2, with trained weights, up to layer 7", "nli-MiniLM2"]
    expect(recipe.locator(".model")).to_contain_text(expected)
    expect(recipe).not_to_contain_text("bert-base")


def test_a_sweep_of_layers_is_drawn_as_one_line(visit, project):
    sweep = {"method": "iso", "sweep": {"iso.layers": [0, 1]}}
    project.configure({"thesaurus": {"methods": ["deep"], "variants": {"deep": sweep}}})
    project.build()
    page = visit(project.results / "report.html")
    show_scores(page)
    expect(page.locator("figure", has_text="model’s layer")).to_contain_text("deep-0 … deep-1")
    expect(page.locator(".recipe .model")).to_contain_text(["layer 0", "layer 1"])
    expect(page.locator("#scores")).not_to_contain_text("fastText")


@pytest.mark.parametrize("view", ["words", "word=plane", "word=xyzzy", "scores", "review", "pairs"])
def test_each_view_is_accessible(page, view):
    page.goto(f"{page.url}#{view}")
    expect(page.locator(f"#{'entry' if '=' in view else view} h1")).to_be_visible()
    assert accessibility_faults(page) == []
    check_the_view(page)


def test_dark_mode_follows_the_system(page):
    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour)))

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50


def test_another_language(visit, stored):
    page = visit(stored)
    look_up(page, "Kaufte", "kaufen")
    for words in (".headword", "#neighbours a", ".quotation .text"):
        expect(page.locator("#entry").locator(words).first).to_have_attribute("lang", "de")
    look_up(page, "Haus", "No entry for “Haus”")
    expect(page.locator(".absence").first).to_contain_text("a noun, and this run took only verbs")


def test_one_search_box_serves_every_branch(visit, stored):
    page = visit(stored)
    expect(page.get_by_role("searchbox")).to_have_count(1)
    check_the_view(page)
    parts = {"kaufen": "thesaurus", "bank": "change", "hard": "substitution", "branch": "polar"}
    for word, part in parts.items():
        look_up(page, word)
        expect(page.locator(f"#entry-{part}")).to_be_visible()
    show_scores(page)
    expect(page.locator("#results p")).to_have_count(4)
    check_the_view(page)


def test_a_branch_that_did_not_run_is_not_spoken_of(page):
    text = page.locator("main").text_content()
    assert "Synonyms" in text
    assert not re.search("Senses|Change in meaning|Substitutes|between opposites", text)


def test_users_text_stays_text_and_a_long_example_unfolds(visit, tmp_path):
    run = shutil.copytree(STORED / "thesaurus", tmp_path / "thesaurus")
    table, text = pq.read_table(run / "words.parquet"), "far " * 70 + HOSTILE
    example = {"text": text, "start": len(text) - 4, "end": len(text), "document": '"><img>'}
    rows = [row | {"examples": [example]} for row in table.to_pylist()]
    pq.write_table(pa.Table.from_pylist(rows, table.schema), run / "words.parquet")
    meta = json.loads((run / "meta.json").read_text())
    meta["settings"]["corpus"] = [HOSTILE]
    (run / "meta.json").write_text(json.dumps(meta))
    page = visit(rendered(tmp_path, tmp_path))
    expect(page.locator("#thesaurus")).to_contain_text(HOSTILE)
    look_up(page, "kaufen")
    expect(page.locator(".quotation .text")).to_have_text(re.compile("^… far .* word$"))
    page.get_by_role("button", name="Show all of it").click()
    expect(page.locator(".quotation .text")).to_have_text(text)
    look_up(page, HOSTILE, f"No entry for “{HOSTILE}”")
    expect(page.locator("img")).to_have_count(0)


def test_twenty_thousand_words(browser, finished):
    command = [sys.executable, REPO / "benchmarks" / "report_speed.py", finished.results]
    printed = subprocess.check_output(command, text=True)
    words, size, seconds = re.search(
        r"thesaurus: (\d+) words.* (\S+) MB.* (\S+) s of processor", printed, re.DOTALL
    ).groups()
    assert int(words) >= 20_000
    assert float(size) < 25
    assert float(seconds) < 2  # the clock would count the tests that run beside this one
