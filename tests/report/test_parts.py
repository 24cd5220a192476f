"""How the page draws the parts of an entry, from a stored run with changes."""

import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect

from lexloom.change import tables
from lexloom.lexicon.wordnet import definition
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import stored
from pages import look_up, rendered
from runs import REPO


@pytest.fixture
def results(tmp_path):
    return shutil.copytree(REPO / "tests/formats/1", tmp_path / "results")


def write(file, rows, schema):
    pq.write_table(pa.Table.from_pylist(rows, schema), file)


def test_a_gained_sense_is_first_and_named_and_each_has_its_colour(results, visit):
    example = {"text": "Then we must bank the fire at night.", "start": 13, "end": 17}
    senses = [
        {"word": "bank_nn", "sense": n, "label": f"kind {n}", "example": example, "dated": []}
        for n in range(1, 15)
    ]
    senses[12] |= {"label": "sense 13", "change": tables.GAINED}
    shares = [
        {
            "word": "bank_nn",
            "sense": n,
            "period": x,
            "period_label": str(x),
            "share": 1 / 14,
            "uses": 2,
        }
        for n in range(1, 15)
        for x in (1, 2)
    ]
    write(results / "change/best" / tables.SENSES, senses, tables.SENSES_SCHEMA)
    write(results / "change/best" / tables.SHARES, shares, tables.SHARES_SCHEMA)
    look_up(page := visit(rendered(results, results)), "bank")
    names = ["as in “we must bank the fire”", *(f"kind {n}" for n in range(1, 7)), "7 rarer senses"]
    expect(page.locator(".over-time h3 span")).to_have_text(names)
    colours = page.locator(".over-time h3 i").evaluate_all(
        "(x) => x.map((y) => y.style.background)"
    )
    assert len(set(colours)) == len(names)
    expect(page.locator(".head")).to_contain_text("occurrences in the two periods")
    expect(page.locator(".period h3").first).to_contain_text("in this period")


def test_a_form_leads_to_its_word_before_a_name(results, visit):
    rows = pq.read_table(file := results / "change/words.parquet").to_pylist()
    write(file, [*rows, rows[0] | {"word": "banks", "flag": "name"}], tables.WORDS_SCHEMA)
    look_up(page := visit(rendered(results, results)), "banks", "bank")
    page.locator(".offer", has_text="See also").get_by_role("link").click()
    expect(page.locator(".headword")).to_have_text("banks")


def test_made_up_sentences_say_so_in_an_entry(results, visit):
    meta = json.loads((file := results / "substitution/meta.json").read_text())
    meta["settings"]["substitution"]["data"] = None
    file.write_text(json.dumps(meta))
    look_up(page := visit(rendered(results, results)), "hard")
    expect(page.locator("#entry-substitution")).to_contain_text("These sentences are made up")


def test_the_strongest_scale_is_first(results, visit):
    file = results / "polar/profiles.parquet"
    pq.write_table(pq.read_table(file).sort_by("value"), file)
    look_up(page := visit(rendered(results, results)), "branch")
    for profile in page.locator("#entry-polar .profile:visible").all():
        values = [float(x[1:]) for x in profile.locator(".track").all_inner_texts()]
        assert len(values) > 1 and values == sorted(values, reverse=True)
    expect(page.locator("#entry-polar summary")).to_contain_text("branch")


@pytest.mark.parametrize(
    ("synset", "ending"),
    [("metallic.a.01", "of a metal"), ("push.v.01", "with force"), ("carboxyl.n.01", "acids")],
)
def test_a_definition_is_whole_and_has_no_remains_of_quotations(wordnet_tables, synset, ending):
    assert definition(Reader(stored(wordnet_tables)).synset(synset)).endswith(ending)
