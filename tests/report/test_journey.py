"""From a run, through review and editing in the served page, to exports and the next run."""

import json
import re

import pytest
from playwright.sync_api import expect

from pages import PHONE, check_the_view
from served import serving

TARGETS = ("thesaurus", "search", "senses")
DEFINITION = "<i>flames</i> that spread, =uncontrolled"
PATIENCE = 90_000  # milliseconds; the model has to load


@pytest.fixture(scope="module")
def ran(finished, tmp_path_factory):
    project = finished.copy(tmp_path_factory.mktemp("journey") / "project")
    (project.folder / "words.txt").write_text("fire\n")
    senses = {"words": "words.txt", "uses": 12, "background": 0}
    project.configure({"thesaurus": {"methods": ["best"]}, "senses": senses})
    project.build(*TARGETS)
    return project


def by_keyboard(control):
    """Tab alone must lead to it."""
    control.wait_for(timeout=PATIENCE)
    for _ in range(150):
        if control.evaluate("(x) => x === document.activeElement"):
            is_box = control.get_attribute("type") == "checkbox"
            return control.page.keyboard.press("Space" if is_box else "Enter")
        is_behind = control.evaluate("(x) => x.compareDocumentPosition(document.activeElement) & 4")
        control.page.keyboard.press("Shift+Tab" if is_behind else "Tab")
    raise AssertionError(f"Tab does not reach {control}")


def by_pointer(control):
    control.click(timeout=PATIENCE)


@pytest.mark.parametrize(("size", "use"), [(None, by_keyboard), (PHONE, by_pointer)])
def test_review_edit_export_and_run_again(ran, tab, tmp_path, size, use):
    def link(name):
        use(page.get_by_role("navigation").get_by_role("link", name=name, exact=True))

    def button(name):
        use(page.get_by_role("button", name=name, exact=True).first)

    def exported(title, form):
        link("Export")
        with page.expect_download(timeout=PATIENCE) as download:
            use(page.get_by_role("region", name=title).get_by_role("button", name=form, exact=True))
        return download.value.path().read_text()

    def check_exports():
        rules = exported("The thesaurus", "solr")
        assert re.search(rf"^{accepted[0]} => .*, {accepted[1]}\b", rules, re.MULTILINE)
        rules = exported("Search rules", "querqy")
        for (word, other), is_there in ((rejected, False), (kept, True)):
            assert bool(re.search(rf"(?m)^{word} =>\n(  .*\n)*  .*: {other}$", rules)) == is_there
        (fire,) = json.loads(exported("Entries", "json"))
        assert len(fire["senses"]) == count + 1 and fire["senses"][0]["definition"] == DEFINITION

    project = ran.copy(tmp_path / "project")
    with serving(project.folder) as server:
        page = tab(server.address, size)
        link("Review")
        accepted = page.locator(".question b").all_inner_texts()
        button("1 synonym")
        expect(page.locator("#notice")).to_contain_text("Saved in decisions.tsv")
        link("In the export")
        page.locator("#pairs .filter").select_option("related", timeout=PATIENCE)
        line, last = (page.locator("#pairs tbody tr").nth(n) for n in (0, -1))
        rejected, kept = (x.locator(".word").all_inner_texts() for x in (line, last))
        use(line.get_by_role("button"))
        expect(page.locator("#notice")).to_contain_text(f"/ {rejected[1]}: rejected")

        page.keyboard.type("/fires\n")
        expect(page.locator(".headword")).to_be_focused()
        button("Edit the senses")
        count = page.locator(".sense").count()
        use(page.locator(".lines input").first)
        button("Split off as a new sense")
        expect(page.locator(".sense")).to_have_count(count + 1, timeout=PATIENCE)
        page.get_by_role("textbox", name="Definition").first.fill(DEFINITION)
        page.keyboard.press("Enter")
        expect(page.locator(".meaning").first).to_have_text(DEFINITION, timeout=PATIENCE)
        check_the_view(page)
        check_exports()

        project.lexloom("run", *TARGETS)
        expect(page.locator("#troubles")).to_contain_text("A new run has finished")
        page.reload()
        check_exports()
        link("Review")
        link("Your answers")
        expect(page.locator("#answers tbody tr")).to_have_count(2)

    page = tab(f"{(project.results / 'report.html').as_uri()}#word=fire", size)
    expect(page.locator(".meaning").first).to_have_text(DEFINITION)
