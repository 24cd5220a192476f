"""Editing entries and looking words up in the served page, in a real browser."""

import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from lexloom.cli.main import main
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.senses.report.actions import Actions
from pages import check_the_view, look_up
from reviewed import HEADER
from runs import CASES
from sense_runs import with_wordnet
from served import downloaded, go_to, serving

PATIENCE = {"timeout": 90_000}  # the model has to load


@pytest.fixture(scope="module")
def built(tmp_path_factory, wordnet_tables):
    config = {"corpus": "texts.txt", "contexts": {"min": 3}, "senses": {"words": "words.txt"}}
    project = with_wordnet(tmp_path_factory.mktemp("served"), config, wordnet_tables)
    texts = ((CASES / name).read_text() for name in ("senses.txt", "entries.txt"))
    (project.folder / "texts.txt").write_text("".join(texts))
    (project.folder / "words.txt").write_text("bank\nshore\nofficial\n")
    project.build("senses")
    return project


@pytest.fixture(scope="module")
def server(built):
    with serving(built.folder) as process:
        yield process


@pytest.fixture
def file(built):
    (built.folder / "decisions.tsv").unlink(missing_ok=True)
    (file := built.folder / "sense-edits.tsv").unlink(missing_ok=True)
    return file


@pytest.fixture
def page(server, file, tab):
    page = tab(f"{server.address}#word=bank")
    page.get_by_role("button", name="Edit the senses").click()
    return page


def sizes(page, *lines):
    expect(page.locator(".sense")).to_have_count(len(lines), **PATIENCE)
    for sense, count in zip(page.locator(".sense").all(), lines, strict=True):
        expect(sense.locator(".lines li")).to_have_count(count, **PATIENCE)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_merging_and_moving_can_be_undone_to_the_byte(page, file):
    file.write_text(before := "# Ours\nword;action;use;value;note\n")
    sizes(page, 16, 10)
    page.locator(".lines input").nth(3).check()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    page.get_by_role("combobox", name="Move to").select_option("2")
    click(page, "Move to")
    sizes(page, 14, 12)
    click(page, "Merge with")
    sizes(page, 26)
    assert [x.split(";")[1] for x in file.read_text().splitlines()[2:]] == ["move", "move", "merge"]
    click(page, "Undo")
    sizes(page, 14, 12)
    click(page, "Undo")
    sizes(page, 16, 10)
    assert file.read_text() == before


def test_a_chosen_example_shows_in_the_terminal_too(page, built, capsys):
    line = page.locator(".lines label").last
    line.click()
    sentence = line.get_attribute("title").partition("\n")[0]
    click(page, "Use as examples")
    examples = page.locator(".sense").last.locator(".quotation .text")
    expect(examples).to_have_text([sentence], **PATIENCE)
    main(["senses", "bank", "--json", f"--results={built.results}"])
    (example,) = json.loads(capsys.readouterr().out)["senses"][1]["examples"]
    assert example["text"] == sentence


def test_an_edit_from_elsewhere_shows_and_spares_what_is_being_typed(page, file):
    field = page.get_by_role("textbox", name="Definition").first
    field.fill("a firm that keeps")
    row = "bank\trename\tWe fished from the [bank] of the river.\tRIVER\task Jo\n"
    file.write_text((header := "word\taction\tuse\tvalue\tnote\n") + row)
    expect(page.locator(".meaning").last).to_contain_text("RIVER: ", **PATIENCE)
    expect(page.locator("#notice")).to_contain_text("changed elsewhere")
    expect(field).to_have_value("a firm that keeps")
    expect(field).to_be_focused()
    page.locator(".edits").get_by_role("button", name="Undo").click()
    expect(page.locator(".meaning").last).not_to_contain_text("RIVER")
    assert file.read_text() == f"{header}# {row}"


def test_an_edit_of_numbers_that_have_moved_is_refused(page, file):
    def drop_first(route):
        file.write_text(dropping)
        route.continue_()

    dropping = "bank\tdrop\tWe fished from the [bank] of the river.\n"
    page.route("**/senses/edit", drop_first)
    click(page, "Drop this sense")
    expect(page.locator("#fault")).to_contain_text("Not saved. The entry was changed", **PATIENCE)
    sizes(page, 16)
    assert file.read_text() == dropping


def test_after_another_run_the_old_numbers_are_refused(built, file, tmp_path):
    folder = built.copy(tmp_path / "project").results / "senses"
    version, meta = Actions(folder).entry("bank")["version"], artifacts.read_meta(folder)
    meta["origin"]["lineage"] = {}
    (folder / artifacts.META).write_text(json.dumps(meta))
    with pytest.raises(LexloomError, match="changed elsewhere"):
        Actions(folder).edit("bank", version, "drop", [2])


def test_without_the_corpus_an_edit_is_saved_and_can_be_undone(built, file, tmp_path):
    project = built.copy(tmp_path / "project")
    shutil.rmtree(project.results / "cache")
    actions = Actions(project.results / "senses")
    entry = actions.edit("bank", actions.entry("bank")["version"], "merge", [1, 2])
    assert "show after the next 'lexloom run senses'" in entry["notices"][0]
    assert actions.undo("bank", entry["edits"])["notices"] == []


def test_a_collocate_opens_its_lines(page):
    look_up(page, "official")
    page.get_by_role("button", name="senior").click()
    expect(page.locator(".opened li")).to_have_count(4, **PATIENCE)
    expect(page.locator(".opened li .text")).to_contain_text(["enior officials"] * 4)
    check_the_view(page)


def test_any_word_is_drafted_with_progress_and_remembered(built, file, tab, tmp_path):
    project = built.copy(tmp_path / "project")
    with serving(project.folder) as server:
        page = tab(f"{server.address}#word=unicorn")
        click(page, "Draft its senses from the corpus")
        expect(page.locator("#fault")).to_contain_text("does not occur in the corpus", **PATIENCE)
        look_up(page, "zorb", "No entry for “zorb”")
        click(page, "Draft its senses from the corpus")
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.locator(".meaning")).to_contain_text("a large clear ball", **PATIENCE)
        click(page, "Edit the senses")
        page.get_by_role("textbox", name="Definition").fill("a ball to roll in")
        page.keyboard.press("Enter")
        expect(page.locator(".meaning")).to_have_text("a ball to roll in", **PATIENCE)
    shutil.rmtree(project.results / "cache" / "sentences")  # so it cannot be drafted again
    with serving(project.folder) as server:
        page = tab(server.address)
        page.locator("#senses-drafted").get_by_role("link", name="zorb").click()
        expect(page.locator(".meaning")).to_have_text("a ball to roll in")
        go_to(page, "Export")
        tei = downloaded(page, page.get_by_role("button", name="tei"), tmp_path)
        assert "a ball to roll in" in tei.read_text()
        study = downloaded(page, page.get_by_role("button", name="durel"), tmp_path)
        assert "durel/data/zorb/uses.csv" in zipfile.ZipFile(study).namelist()


def test_a_numbered_neighbour_leads_to_its_sense_and_back_to_the_place(built, file, tab):
    page = tab(
        f"{(built.results / 'report.html').as_uri()}#word=shore", {"width": 390, "height": 200}
    )
    page.locator(".sense summary").first.click()
    link = page.locator(".sense span:has(> sup:text-is('2')) > a", has_text="bank").first
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator("[data-sense='2'] h3")).to_be_in_viewport()
    expect(page.locator("[data-sense='1'] h3")).not_to_be_in_viewport()
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == place > 0


def test_a_decision_on_a_pair_holds_in_the_senses_too(built, file, capsys):
    def relation():
        main(["senses", "shore", "--json", f"--results={built.results}"])
        near = json.loads(capsys.readouterr().out)["senses"][0]["neighbours"]
        return next(x["relation"] for x in near if x["word"] == "bank")

    for verdict, shown in (("synonym", "synonym"), ("rejected", "related")):
        file.with_name("decisions.tsv").write_text(f"{HEADER}bank\tshore\t{verdict}\n")
        assert relation() == shown
