"""The report's relations and review, in a real browser."""

import os

import pytest
from playwright.sync_api import expect

from lexloom.cli.main import main
from lexloom.pairs import decisions_file
from lexloom.report.page import render
from pages import look_up
from reviewed import HEADER, HOSTILE, NOTICE, small_project

ANNOTATED = (
    "# Ours\nword\tneighbour\trelation\tnote\n'#tag\tcar\trejected\n#car\tvehicle\tsynonym\n"
    'car\twagon\tnarrower\t"ask\n""Jo"""\n# The end\n'
)
# A headless browser shows no dialog, so this stands for the folder that one would give.
FOLDER = """() => { window.showDirectoryPicker = async () => ({
  name: "project",
  getFileHandle: async () => ({
    getFile: async () => new Blob([new Uint8Array(await readFile())]),
    createWritable: async () => ({ write: writeFile, close() {} }),
  }),
})}"""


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


def asks(page, *pair):
    expect(page.locator(".question b")).to_have_text(list(pair))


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
            *("of the same kind", "truck", "5%", "otherwise related", "motor car", "0%"),
        ]
    )
    iso = page.locator(".column").last.locator("h3, a")
    expect(iso).to_have_text(["iso", "motor car", "truck", "auto", "cars", "vehicle"])
    expect(page.locator("#entry")).to_contain_text(NOTICE)
    press(page, "y")
    page.go_back()
    expect(page.locator("#neighbours .neighbour").first).to_have_text("vehicle reviewed 100%")


def test_the_page_saves_the_file_that_the_command_would(report, file, tmp_path):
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
    expect(page.locator("#review-state")).to_have_text("Changes not yet in decisions.tsv: 4.")
    with page.expect_download() as download:
        page.click("#review-download")
    download.value.save_as(downloaded := tmp_path / "downloaded.tsv")
    expected = decisions_file.read(file)
    expected.put("vehicle", "car", "narrower")
    expected.put("auto", "car", "abbreviation")
    expected.put("couch", "sofa", "rejected")
    expected.put(HOSTILE, "sofa", "narrower")
    assert decisions_file.read(downloaded).text() == expected.text()
    main(["review", "--merge", str(downloaded), "--results", str(tmp_path / "results")])
    assert file.read_text() == expected.text()
    expect(report().locator("#review-pair")).to_have_text("No pair is left to ask.")
    file.write_text(ANNOTATED)  # the browser must not bring back what was deleted from the file
    asks(report(), "car", "vehicle")


def test_a_download_brings_its_answers_and_not_its_copy_of_the_file(report, file, tmp_path):
    def merged():
        with page.expect_download() as download:
            page.click("#review-download")
        download.value.save_as(downloaded := tmp_path / "downloaded.tsv")
        main(["review", "--merge", str(downloaded), "--results", str(tmp_path / "results")])
        return file.read_text().removeprefix(HEADER)

    file.write_text(HEADER + "car\troad\tsynonym\ncar\twagon\tsynonym\n")
    page = report()
    file.write_text(HEADER + (kept := "car\twagon\trejected\n"))
    for keys, verdict in (("y", "synonym"), ("un", "rejected"), ("uy", "synonym")):
        press(page, keys)
        assert merged() == f"car\tvehicle\t{verdict}\n{kept}"
    file.write_text(HEADER)
    assert merged() == ""


def test_saving_in_place_keeps_what_others_decided(report, file):
    page = report()
    page.expose_function("readFile", lambda: list(file.read_bytes()))
    page.expose_function("writeFile", lambda text: file.write_text(text))
    page.evaluate(FOLDER)
    state = page.locator("#review-state")
    press(page, "nn")
    file.write_text(spreadsheet := "word;neighbour;relation\nsofa;couch;synonym\n")
    page.click("#review-folder")
    expect(state).to_contain_text("Not saved: this page cannot read the row")
    assert file.read_text() == spreadsheet
    file.write_text(HEADER + "Sofa\tcouch\tbroader\r\n")
    page.click("#review-folder")
    expect(state).to_have_text("Saved in project/decisions.tsv.")
    press(page, "yuuuy")
    expect(state).to_have_text("Saved in project/decisions.tsv.")
    assert file.read_text() == HEADER + "car\tvehicle\tsynonym\ncouch\tsofa\tnarrower\n"
    page.reload()
    asks(page, "auto", "car")


def test_a_faulty_file_stops_the_review_alone(report, file):
    file.write_text(HEADER + "car\tauto\tsinonym\n")
    page = report()
    expect(page.locator(".banner").last).to_contain_text("line 2: 'sinonym' is not a relation")
    expect(page.locator("#review")).to_have_count(0)
    look_up(page, "car")


def test_a_run_keeps_the_decisions_and_shows_them(project):
    (file := project.folder / "decisions.tsv").write_text(text := HEADER + "man\tzxq\tsynonym\n")
    assert project.build().keys() == {"report_page"}
    assert file.read_text() == text
    assert "zxq" in (project.results / "report.html").read_text()
