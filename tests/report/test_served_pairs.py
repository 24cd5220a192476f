"""Reviewing pairs in the served page, in a real browser."""

import pytest
from playwright.sync_api import expect

from lexloom.cli.main import main
from pages import check_the_view, look_up
from reviewed import HEADER, HOSTILE, small_project
from served import asks, downloaded, go_to, pair_line, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(folder := small_project(tmp_path_factory.mktemp("served")).folder) as process:
        process.folder = folder
        yield process


@pytest.fixture
def file(server):
    for old in server.folder.glob("*decisions.tsv*"):
        old.unlink()
    return server.folder / "decisions.tsv"


@pytest.fixture
def page(server, file, tab):
    return tab(f"{server.address}#review")


def told(page, text):
    expect(page.locator("#notice")).to_contain_text(text)


def pairs_listed(page, *pairs):
    expect(page.locator(".view:visible tbody th")).to_have_text(list(pairs))


def test_each_key_is_in_the_file_at_once_even_after_a_click_in_the_margin(page, file):
    page.mouse.click(2, 400)
    page.keyboard.type("nu4sy")
    told(page, "auto / car: abbreviation. Saved in decisions.tsv.")
    assert file.read_text() == HEADER + "auto\tcar\tabbreviation\ncar\tvehicle\tbroader\n"
    asks(page, HOSTILE, "sofa")
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0
    page.reload()
    asks(page, "couch", "sofa")


def test_a_double_click_is_one_answer(page, file):
    page.get_by_role("button", name="y Yes").dblclick(delay=60)
    page.keyboard.type("s")
    asks(page, "auto", "car")
    assert file.read_text() == HEADER + "car\tvehicle\tsynonym\n"


def test_the_table_is_the_export_and_one_key_rejects(page, file, tmp_path, capsys):
    file.write_text(HEADER + "couch\tsofa\tsynonym\n")
    told(page, "Changed elsewhere")
    go_to(page, "In the export")
    pairs_listed(page, "car ↔ auto", "car ↔ motor car", "sofa ↔ couch")
    page.get_by_role("button", name="Chance").click()
    page.get_by_role("button", name="Chance").click()
    pairs_listed(page, "sofa ↔ couch", "car ↔ motor car", "car ↔ auto")
    page.locator("#pairs .filter").select_option("synonym")
    page.locator("#pairs input").fill("CAR")
    pairs_listed(page, "car ↔ motor car")
    page.keyboard.press("Enter")
    page.keyboard.type("n")
    expect(page.locator("#pairs .count")).to_have_text("0 of 2 pairs")
    page.get_by_role("button", name="Kind").click()
    expect(pair_line(page, "car", "motor car").get_by_role("button")).to_have_text("Restore")
    check_the_view(page)
    go_to(page, "Export")
    exported = downloaded(page, page.get_by_role("button", name="solr"), tmp_path).read_text()
    assert exported.splitlines() == [
        *("auto => auto, car", "car => car, auto", "couch => couch, sofa", "sofa => sofa, couch")
    ]
    main(["export", "solr", f"--results={file.parent / 'results'}"])
    assert capsys.readouterr().out == exported
    expect(page.locator("#export")).to_contain_text("2 pairs, at the confidence 0.7")
    check_the_view(page)


def test_an_old_answer_changes_alone_and_its_note_stays(server, file, tab):
    header = "word\tneighbour\trelation\tnote\n"
    later = "".join(f"road\tway{n:02}\trejected\n" for n in range(20))
    file.write_text(f"{header}car\tvehicle\tsynonym\task Jo\n{later}")
    page = tab(f"{server.address}#answers")
    choice = pair_line(page, "car", "vehicle").get_by_role("combobox")
    choice.select_option("broader")
    told(page, "car / vehicle: broader.")
    assert file.read_text() == f"{header}car\tvehicle\tbroader\task Jo\n{later}"
    choice.select_option("undecided")
    told(page, "car / vehicle: undecided.")
    assert file.read_text() == f"{header}# car\tvehicle\tbroader\task Jo\n{later}"
    page.get_by_text("Add a pair").click()
    page.get_by_label("Word", exact=True).fill("Truck")
    page.get_by_label("Other word").fill("lorry")
    page.keyboard.press("Enter")
    expect(page.locator("#answers tbody th").first).to_have_text("lorry / truck")
    check_the_view(page)
    go_to(page, "Doubtful pairs")
    asks(page, "car", "vehicle")


def test_keys_in_a_choice_save_nothing_until_enter(server, file, tab):
    file.write_text(before := HEADER + "car\tvehicle\tsynonym\n")
    page = tab(f"{server.address}#answers")
    (choice := pair_line(page, "car", "vehicle").get_by_role("combobox")).focus()
    page.keyboard.type("n")
    page.keyboard.press("ArrowUp")
    expect(choice).to_have_value("broader")
    assert file.read_text() == before
    page.keyboard.press("Enter")
    told(page, "car / vehicle: broader.")


def test_two_tabs_and_an_editor_work_side_by_side(page, server, file, tab):
    other = tab(f"{server.address}#review")
    page.keyboard.type("y")
    asks(other, "couch", "sofa")
    told(other, "Changed elsewhere: car / vehicle: synonym.")
    other.keyboard.type("n")
    asks(page, "auto", "car")
    file.write_text("Word;Neighbour;Relation\r\nSofa;couch;rejected\r\n")
    for each in (page, other):
        asks(each, "car", "vehicle")


def test_an_answer_to_a_pair_that_was_just_decided_is_not_dropped_in_silence(page, file):
    def decide_first(route):
        file.write_text(HEADER + "car\tvehicle\tbroader\n")
        route.continue_()

    page.route("**/review/decide", decide_first)
    page.keyboard.type("y")
    expect(page.locator("#fault")).to_contain_text("changed elsewhere, and is now broader")
    assert file.read_text() == HEADER + "car\tvehicle\tbroader\n"


def test_a_write_that_fails_says_so_and_asks_again(page, file):
    (lock := file.with_name(".decisions.tsv.lock")).mkdir()  # permissions would not stop root
    page.keyboard.type("y")
    expect(page.locator("#fault")).to_contain_text("Not saved: car / vehicle.")
    asks(page, "car", "vehicle")
    lock.rmdir()
    page.keyboard.type("n")
    asks(page, "couch", "sofa")
    assert file.read_text() == HEADER + "car\tvehicle\trejected\n"
    expect(page.locator("#fault")).to_be_empty()


def test_a_faulty_file_is_named_and_left_alone(page, file):
    file.write_text(faulty := HEADER + "car\tauto\tsinonym\n")
    expect(page.locator("#troubles")).to_contain_text("line 2: 'sinonym' is not a relation")
    page.keyboard.type("y")
    expect(page.locator("#fault")).to_contain_text("Not saved")
    assert file.read_text() == faulty
    file.write_text(HEADER)
    expect(page.locator("#troubles")).to_be_empty()


def test_a_server_that_has_gone_is_named(tmp_path, tab):
    with serving(small_project(tmp_path).folder) as server:
        page = tab(f"{server.address}#review")
    page.keyboard.type("y")
    expect(page.locator("#fault")).to_contain_text("Not saved: car / vehicle. The server does not")
    expect(page.locator("#troubles")).to_contain_text("Start “lexloom serve” again")


def test_an_entry_has_the_same_controls(page, file):
    look_up(page, "car")
    page.get_by_text("Decide on these").click()
    pair_line(page, "car", "motor car").get_by_role("button", name="Reject").click()
    expect(page.locator("#neighbours dt").last).to_have_text("rejected")
    expect(page.locator("#neighbours dd").last).to_have_text("motor car")
    assert file.read_text() == HEADER + "car\tmotor car\trejected\n"
    check_the_view(page)
    page.keyboard.type("u")
    expect(page.locator("#neighbours dd").first).to_have_text("motor car 99%")
    assert file.read_text() == HEADER
