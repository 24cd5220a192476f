"""A finished run's `search` folder. It is all that exports, look-ups and the report read."""

import json
import os
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from lexloom.files import artifacts
from lexloom.published.branch import PublishedBranch
from lexloom.search import rules
from lexloom.search.analysis import analyser
from lexloom.statistics.headlines import Row

QUERIES, IDF = "queries.parquet", "idf.json"


class PublishedSearch(PublishedBranch):
    """The folder, and one of its methods: by default `best`."""

    def __init__(self, results: str | os.PathLike[str], method: str | None = None) -> None:
        super().__init__(results, "search", "run of search", "lexloom run search")
        self.method = self.choose_method(method)
        self.analyser = analyser(self.meta["settings"]["language"])

    @cached_property
    def rules(self) -> list[rules.Rule]:
        columns = self.table(f"{self.method}/{rules.FILE}", list(rules.Rule._fields))
        return list(map(rules.Rule, *(column.to_pylist() for column in columns)))

    @cached_property
    def idf(self) -> dict[str, float]:
        """Of each term that the documents have."""
        return dict(json.loads(self.text(IDF)))

    @cached_property
    def highest_idf(self) -> float:
        return max(self.idf.values())

    @cached_property
    def queries(self) -> list[Row]:
        """The judged queries, or else the log's."""
        return list(self.table(f"{self.method}/{QUERIES}").to_pylist())

    @cached_property
    def protects(self) -> Callable[[str], bool]:
        protected = artifacts.read_meta(self.folder / self.method)["protected"]
        return rules.protection(protected, self.analyser)

    def kinds(self) -> list[tuple[str, int]]:
        return Counter(rule.kind for rule in self.rules).most_common()

    def failures(self) -> list[tuple[str, int, int]]:
        """The searches that go wrong in each way, without the rules and with them."""

        def searches(column: str, has_any: bool) -> int:
            return sum(row["count"] for row in self.queries if bool(row[column]) == has_any)

        ways = {
            "find nothing": ("found", False),
            "have a word that finds nothing": ("unknown", True),
        }
        return [(x, searches(f"{y}_before", z), searches(y, z)) for x, (y, z) in ways.items()]

    def extremes(self, most: int) -> dict[str, list[Row]]:
        """The queries that the rules change most, under a title for each direction."""
        rows = sorted(
            (row for row in self.queries if row["rule_query"]),
            key=lambda row: -abs(row["change"] * row["count"]),
        )
        titles = ["Queries that gain most", "Queries that lose most"]
        if not self.meta["settings"]["search"]["data"]:
            titles = ["Queries that find most that is new", "Queries whose first page changes most"]
        ends = [x for x in rows if x["change"] > 0], [x for x in rows if x["change"] < 0]
        return {title: end[:most] for title, end in zip(titles, ends, strict=True) if end}
