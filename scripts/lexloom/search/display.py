"""Rules and their effects, in a terminal."""

from textwrap import shorten

from lexloom.search.export.corrections import fired_by
from lexloom.search.published import PublishedSearch
from lexloom.statistics.headlines import Row
from lexloom.terminal.layout import (
    aligned,
    columns,
    filled_columns,
    print_ending,
    print_json,
    printable,
)
from lexloom.terminal.options import Options, results_folder

_SHOWN = 5


def print_rules(options: Options) -> None:
    run, query = PublishedSearch(results_folder(options), options.method), " ".join(options.query)
    fired = fired_by(query, run, options.decisions)
    if options.json:
        print_json([rule._asdict() for rule in fired])
    elif fired:
        rows = [[x.query, "→", x.expansion, f"{x.weight:.2f}", x.kind] for x in fired]
        print(*columns(rows), sep="\n")
    else:
        print(printable(f"No rule changes '{query}'."))


def print_summary(output: str) -> None:
    run = PublishedSearch(output)
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in run.kinds())
    print(
        f"\n{len(run.rules):,} rules from {run.meta['documents']:,} documents: {kinds or 'none'}."
    )
    if scores := run.tsv("scores.tsv"):
        print(f"\n{filled_columns(scores)}")
    if run.queries:
        header = [f"Of {sum(x['count'] for x in run.queries):,} searches", "before", "after"]
        print(f"\n{aligned([header, *([x, f'{y:,}', f'{z:,}'] for x, y, z in run.failures())])}")
    else:
        print("\nTo see what they do to your users' queries, set search.queries to a log of those.")
    for title, rows in run.extremes(_SHOWN).items():
        cells = [[f"{x['change']:+.2f}", _query(x), _rule(x)] for x in rows]
        print(f"\n{title}:", *columns(cells), sep="\n  ")
    word = max(run.rules, key=lambda x: (x.kind == "synonym", x.strength), default=None)
    shown = [["rules", word.query]] if word else []
    print_ending(
        run.folder, "rules.parquet", *shown, ["export", "opensearch", "--out", "opensearch"]
    )


def _query(row: Row) -> str:
    query = shorten(row["query"], 48, placeholder="…")
    return f"{query} ({row['count']:,}×)" if row["count"] > 1 else query


def _rule(row: Row) -> str:
    return f"{row['rule_query']} → {row['rule_expansion']} ({row['rule_weight']})"
