"""The seconds that `lexloom serve` takes to open and to show each action, on a run made larger.

The run needs a thesaurus, search rules and senses, with its cache. Words are copied as in
report_speed.py, rules likewise, and the project starts with a thousand decisions.
"""

import argparse
import math
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from playwright.sync_api import Page, sync_playwright
from report_speed import enlarge, prefixes
from timing import describe_machine

from lexloom.pairs.decisions_file import editing
from lexloom.search.published import PublishedSearch
from lexloom.thesaurus.published import Published

_ROUNDS, _DECISIONS = 7, 1000
# From the user's last key or click to the frame after the element's text has changed.
_WATCH = """(selector) => {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  let start;
  for (const kind of ["keydown", "click", "input"]) {
    addEventListener(kind, (x) => (start = x.timeStamp), { capture: true, once: true });
  }
  window.shown = new Promise((resolve) => {
    const end = () => resolve((performance.now() - start) / 1000);
    const look = () => (start && text() !== before ? setTimeout(end) : requestAnimationFrame(look));
    look();
  });
}"""
# From the request for the page to the frame after the element has come.
_AWAIT = """(selector) => new Promise((resolve) => {
  const end = () => resolve(performance.now() / 1000);
  const isThere = () => document.querySelector(selector);
  const look = () => (isThere() ? setTimeout(end) : requestAnimationFrame(look));
  look();
})"""


def make_project(results: Path, folder: Path, words: int, rules: int) -> None:
    (folder / "config.yaml").touch()
    for branch in ("thesaurus", "senses"):
        copy = shutil.copytree(results / branch, folder / "results" / branch)
        print(f"{branch}: {enlarge(copy, words):,} words")
    file = shutil.copytree(results / "search", folder / "results/search") / "best/rules.parquet"
    table, copies = pq.read_table(file), []
    for start in prefixes(math.ceil(rules / len(table))):
        respelt = {
            x: pc.binary_join_element_wise(start, table[x], "") for x in ("query", "headword")
        }
        copies.append(pa.table({x: respelt.get(x, table[x]) for x in table.column_names}))
    pq.write_table(pa.concat_tables(copies), file)
    print(f"search: {len(PublishedSearch(folder / 'results').rules):,} rules")
    for stage in (results / "cache").resolve().iterdir():
        if stage.name != "look-ups":
            (folder / "results/cache").mkdir(exist_ok=True)
            (folder / "results/cache" / stage.name).symlink_to(stage)
    (folder / "resources").symlink_to(results.resolve().parent / "resources")
    pairs = Published(folder / "results").neighbours().filter(pc.field("rank") == 1).to_pylist()
    with editing(folder / "decisions.tsv") as sheet:
        for row in pairs[:: len(pairs) // _DECISIONS][:_DECISIONS]:
            sheet.put(row["word"], row["neighbour"], "synonym")


def time_opening(page: Page, address: str, selector: str) -> None:
    seconds = []
    for _ in range(_ROUNDS):
        page.goto("about:blank")
        page.goto(address)
        seconds.append(page.evaluate(_AWAIT, selector))
    show(f"open #{address.partition('#')[2]}", seconds)


def time_action(page: Page, name: str, selector: str, action: Callable[[int], object]) -> None:
    seconds = []
    for round_ in range(_ROUNDS):
        page.wait_for_timeout(1000)  # as a person reads
        page.evaluate(_WATCH, selector)
        action(round_)
        seconds.append(page.evaluate("shown"))
    show(name, seconds)


def show(name: str, seconds: list[float]) -> None:
    figures = seconds[0], statistics.median(seconds), max(seconds[1:])
    print("{:32} first {:.2f} s, median {:.2f} s, slowest other {:.2f} s".format(name, *figures))


def time_page(page: Page, address: str, word: str, queries: list[str]) -> None:
    def enter(selector: str, text: str) -> None:
        page.locator(selector).first.evaluate("(x, text) => (x.focus(), x.value = text)", text)
        page.keyboard.press("Enter")

    time_opening(page, f"{address}#review", ".question")
    time_action(page, "answer a doubtful pair", ".question", lambda _: page.keyboard.press("y"))
    time_opening(page, f"{address}#pairs", "#pairs tbody tr")
    page.locator("#pairs tbody tr").first.focus()
    time_action(page, "reject a rule", "#notice", lambda _: page.keyboard.press("n"))
    time_action(page, "sort the rules", "#pairs .list", lambda _: page.click("#pairs [name=text]"))
    find = page.locator("#pairs input")
    time_action(page, "search the rules", "#pairs .list", lambda n: find.fill("abcdefg"[n]))
    page.goto(f"{address}#answers")
    old = page.locator("#answers tbody select").nth
    time_action(page, "change an answer", "#notice", lambda n: old(20 + n).select_option("sibling"))
    page.goto(f"{address}#trial")
    time_action(page, "try a query", "#trial-pages", lambda n: enter("#trial-query", queries[n]))
    time_opening(page, f"{address}#word={word}", ".sense")
    with page.expect_response("**/senses/prepare", timeout=0):
        start = time.perf_counter()
        page.click("[name=editing]")
    print(f"the model is ready to edit after {time.perf_counter() - start:.1f} s")
    time_action(
        page, "write a definition", ".meaning", lambda n: enter(".editor input", f"No. {n}")
    )
    page.wait_for_timeout(1000)
    time_action(page, "undo that", ".meaning", lambda _: page.click("[name=undo]"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--words", type=int, default=20_000, help="at least, in each branch")
    parser.add_argument("--rules", type=int, default=50_000, help="at least")
    parser.add_argument("--word", default="government", help="the entry to edit")
    options = parser.parse_args()
    print(describe_machine())
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        make_project(options.results, Path(name), options.words, options.rules)
        rules = PublishedSearch(options.results).rules
        queries = [*dict.fromkeys(x.headword for x in rules if x.kind == "synonym")]
        command, start = [sys.executable, "-m", "lexloom", "serve"], time.perf_counter()
        with subprocess.Popen(command, cwd=name, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip()
                print(f"the server starts in {time.perf_counter() - start:.1f} s")
                program = shutil.which("chromium") or shutil.which("google-chrome")
                browser = playwright.chromium.launch(executable_path=program)
                time_page(browser.new_page(), address, options.word, queries)
            finally:
                server.terminate()
