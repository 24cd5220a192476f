"""The report's size and the seconds that it takes to open, for a finished run made larger.

Its words are copied under new spellings, with their real sentences and scores. A copy's neighbours
are drawn from all copies, and no two copies lie side by side, so they compress no better than
real words.
"""

import argparse
import math
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from playwright.sync_api import sync_playwright
from timing import describe_machine

from lexloom.branches import BRANCHES
from lexloom.report.page import render

_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
_RANKS = 20  # the page shows no more, and the rest would only slow the copying


def prefixes(count: int) -> list[str]:
    return ["", *(_SYLLABLES[n % 70] + _SYLLABLES[n // 70] for n in range(count - 1))]


def enlarge(folder: Path, words: int) -> int:
    """Each table that has a row for a word gets its copies. Returns the most words in one."""
    tables = {file: pq.read_table(file) for file in folder.rglob("*.parquet")}
    tables = {file: table for file, table in tables.items() if "word" in table.column_names}
    count = max((len(pc.unique(table["word"])) for table in tables.values()), default=words)
    starts = pa.array(prefixes(math.ceil(words / count)))
    for file, table in tables.items():
        if "neighbour" in table.column_names:
            table = table.filter(pq.read_table(_lists(file))["rank"].to_numpy() <= _RANKS)
        tables[file] = table
    for file, table in tables.items():
        group = pq.read_metadata(file).row_group(0).num_rows or None  # a look-up reads few groups
        pq.write_table(_copies(table, starts), file, row_group_size=group)
    return count * len(starts) if tables else 0


def _lists(file: Path) -> Path:
    return file.with_name("neighbours.parquet")  # the relations have the same rows


def _copies(table: pa.Table, starts: pa.Array) -> pa.Table:
    in_order = np.repeat(np.arange(len(starts)), len(table))
    drawn = np.random.default_rng(0).permutation(in_order)
    table = pa.concat_tables([table] * len(starts))
    for name, copy in (("word", in_order), ("neighbour", drawn)):
        if name in table.column_names:
            respelt = pc.binary_join_element_wise(starts.take(copy), table[name], "")
            table = table.set_column(table.column_names.index(name), name, respelt)
    return table


def seconds_to_open(file: Path, word: str) -> list[float]:
    """From an empty tab to the word's entry: the medians by the clock and of the processor."""
    seconds = []
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=program)
        for _ in range(3):
            page = browser.new_page(offline=True)
            (tools := page.context.new_cdp_session(page)).send("Performance.enable")
            start = time.perf_counter()
            page.goto(f"{file.as_uri()}#word={word}")
            page.wait_for_selector(".headword")
            passed, metrics = time.perf_counter() - start, tools.send("Performance.getMetrics")
            used = next(x["value"] for x in metrics["metrics"] if x["name"] == "ProcessTime")
            seconds.append((passed, used))
            page.close()
    return np.median(seconds, axis=0).tolist()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--words", type=int, default=20_000, help="at least, in each branch")
    parser.add_argument("--word", default="government", help="the entry to open")
    options = parser.parse_args()
    print(describe_machine())
    with tempfile.TemporaryDirectory() as name:
        for branch in (x for x in BRANCHES if (options.results / x).exists()):
            folder = shutil.copytree(options.results / branch, Path(name, branch))
            if count := enlarge(folder, options.words):
                print(f"{branch}: {count} words")
        start, file = time.perf_counter(), Path(name, "report.html")
        file.write_text(render(file.parent, sentences=True), encoding="utf-8")
        print(f"written in {time.perf_counter() - start:.1f} s: {file.stat().st_size / 1e6:.1f} MB")
        clock, processor = seconds_to_open(file, options.word)
        print(f"opens in {clock:.2f} s, with {processor:.2f} s of processor time")
