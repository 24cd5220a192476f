"""The report's relations and review, in a real browser."""

import os

import pytest
from playwright.sync_api import expect

from lexloom.cli.main import main
from lexloom.pairs import decisions_file
from lexloom.report.page import render
from pages import look_up
from reviewed import HEADER, HOSTILE, NOTICE, small_project
from served import asks, downloaded, go_to, pair_line

ANNOTATED = (
    "# Ours\nword\tneighbour\trelation\tnote\n'#tag\tcar\trejected\n#car\tvehicle\tsynonym\n"
    'car\twagon\tnarrower\t"ask\n""Jo"""\n# The end\n'
)


@pytest.fixture
def file(tmp_path):
    return small_project(tmp_path).folder / "decisions.tsv"


@pytest.fixture
def report(visit, file):
    def build():
        path = file.parent / "results" / "report.html"
        later = path.stat().st_mtime + 5 if path.exists() else 0
        path.write_text(render(path.parent, sentences=True))
        os.utime(path, (later, later))
        return visit(path)

    return build


def press(page, keys):
    page.get_by_role("navigation").get_by_text("Review").click()
    page.keyboard.type(keys)


def merge_download(page, folder):
    sent = downloaded(page, page.locator("#review-download"), folder)
    main(["review", "--merge", str(sent), "--results", str(folder / "results")])


def test_neighbours_are_grouped_and_follow_the_decisions(report, file):
    file.write_text(HEADER + "car\twagon\tnarrower\ncar\tmotor car\trejected\n")
    page = report()
    press(page, "/sunny")  # its letters are the review's keys
    look_up(page, "car")
    grouped = page.locator("#neighbours").locator("dt, .word, .value")
    expect(grouped).to_have_text(
        [
            *("other forms", "cars", "50%", "short or long", "auto", "85%"),
            *("broader", "vehicle", "40%", "narrower", "wagon", "0%"),
            *("of the same kind", "truck", "5%", "rejected", "motor car"),
        ]
    )
    iso = page.locator(".column").last.locator("h3, a")
    expect(iso).to_have_text(["iso", "motor car", "truck", "auto", "cars", "vehicle"])
    expect(page.locator("#entry")).to_contain_text(NOTICE)
    press(page, "y")
    page.go_back()
    expect(page.locator("#neighbours .neighbour").first).to_have_text("vehicle reviewed 100%")


def test_a_merged_download_gives_the_file_that_the_command_would(report, file, tmp_path):
    file.write_text(ANNOTATED)
    page = report()
    asks(page, "car", "vehicle")
    expect(page.locator("#review .quotation b")).to_have_text(["car", "vehicle"])
    press(page, "nu4sy")
    page.reload()
    asks(page, "couch", "sofa")
    page.get_by_role("button", name="n No").click()
    asks(page, HOSTILE, "sofa")
    expect(page.locator("img")).to_have_count(0)
    page.keyboard.type("5y")
    expect(page.locator("#unsent")).to_have_text("Answers not yet in decisions.tsv: 4.")
    expected = decisions_file.read(file)
    expected.put("vehicle", "car", "narrower")
    expected.put("auto", "car", "abbreviation")
    expected.put("couch", "sofa", "rejected")
    expected.put(HOSTILE, "sofa", "narrower")
    merge_download(page, tmp_path)
    assert file.read_text() == expected.text()
    expect(report().locator("#review-pair")).to_have_text("No pair is left to ask.")
    file.write_text(ANNOTATED)  # the browser must not bring back what was deleted from the file
    asks(report(), "car", "vehicle")


def test_a_download_brings_its_answers_and_not_its_copy_of_the_file(report, file, tmp_path):
    def merged():
        merge_download(page, tmp_path)
        return file.read_text().removeprefix(HEADER)

    file.write_text(HEADER + "car\troad\tsynonym\ncar\twagon\tsynonym\n")
    page = report()
    file.write_text(HEADER + (kept := "car\twagon\trejected\n"))
    for keys, verdict in (("y", "synonym"), ("un", "rejected"), ("uy", "synonym")):
        press(page, keys)
        assert merged() == f"car\tvehicle\t{verdict}\n{kept}"
    file.write_text(HEADER)
    assert merged() == ""


def test_the_export_and_the_answers_are_listed_and_can_be_changed(report, file, tmp_path):
    file.write_text(ANNOTATED)
    page = report()
    go_to(page, "Review", "In the export")
    expect(page.locator("#pairs tbody th")).to_have_text(["car ↔ auto", "car ↔ motor car"])
    pair_line(page, "car", "auto").get_by_role("button", name="Reject").click()
    go_to(page, "Your answers")
    choice = pair_line(page, "car", "wagon").get_by_role("combobox")
    choice.select_option("undecided")
    expect(page.locator("#fault")).to_contain_text("cannot take a decision of the project back")
    expect(choice).to_have_value("narrower")
    choice.select_option("synonym")
    merge_download(page, tmp_path)
    assert file.read_text() == ANNOTATED.replace("narrower", "synonym").replace(
        "#car", "auto\tcar\trejected\n#car"
    )


def test_answers_that_the_last_release_kept_in_the_browser_hold(report):
    page = report()
    log = [["car\tvehicle", None, "broader", "2026-12-01T10:00:00.000Z"]]
    stored = {"page": "12/01/2026 09:00:00", "saved": HEADER, "log": log}
    page.evaluate("(x) => localStorage.setItem(review.project, JSON.stringify(x))", stored)
    page.reload()
    go_to(page, "Review", "Your answers")
    expect(pair_line(page, "car", "vehicle").get_by_role("combobox")).to_have_value("broader")


def test_two_tabs_of_one_report_are_both_current(report, tab):
    first, second = (tab(f"{address}#review") for address in [report().url] * 2)
    first.keyboard.type("y")
    asks(second, "couch", "sofa")
    second.keyboard.type("n")
    asks(first, "auto", "car")
    expect(first.locator("#unsent")).to_have_text("Answers not yet in decisions.tsv: 2.")


def test_a_faulty_file_stops_the_review_alone(report, file):
    file.write_text(HEADER + "car\tauto\tsinonym\n")
    page = report()
    expect(page.locator(".banner").first).to_contain_text("line 2: 'sinonym' is not a relation")
    expect(page.locator("#review")).to_have_count(0)
    look_up(page, "car")


def test_a_run_keeps_the_decisions_and_shows_them(project):
    (file := project.folder / "decisions.tsv").write_text(text := HEADER + "man\tzxq\tsynonym\n")
    assert project.build().keys() == {"report_page"}
    assert file.read_text() == text
    assert "zxq" in (project.results / "report.html").read_text()
