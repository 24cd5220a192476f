"""A ranking, and a word's entry, in a terminal."""

import shutil
from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Any

from lexloom.change.tables import GAINED
from lexloom.terminal.layout import aligned, columns, concordance_line, printable, wrapped

Row = Mapping[str, Any]
_BARS = " ▁▂▃▄▅▆▇█"
_MOST_COLUMNS, _IN_TABLE = 8, 70


def ranking_text(rows: Sequence[Row]) -> str:
    cells = ([f"{x['rank']:4}", x["word"], f"{x['score']:.3f}", _note(x)] for x in rows)
    return "\n".join(columns([["", "word", "score", ""], *cells], right=[0, 2]))


def _verdict(row: Row) -> str | None:
    return row["verdict"] if row["chance"] is None else f"{row['verdict']} ({row['chance']:.0%})"


def _note(row: Row) -> str:
    facts = ", ".join(filter(None, [_verdict(row), row["flag"]]))
    return ": ".join(filter(None, [facts, row["reason"]]))


def entry_text(entry: Row, meta: Row, meaning: Row) -> str:
    absent = [period["label"] for period in entry["periods"] if not period["frequency"]]
    facts = [f"missing from {' and '.join(absent)}" if absent else "not measured"]
    if entry["rank"]:
        facts = ["rank {rank} of {of}, score {score:.3f}".format(**entry)]
    facts += [entry["verdict"], entry["flag"], f"method {entry['method']}"]
    if donor := meta["planted"].get(entry["word"]):
        facts.append(f"planted from '{donor}'")
    lines = [f"{entry['word']} ({'; '.join(filter(None, facts))})"]
    width = max(shutil.get_terminal_size((100, 24)).columns - 1, 40)
    lines += wrapped(explanation(entry, meaning), width)
    if entry["senses"]:
        lines += ["", *_shares(entry["senses"])]
    for sense in entry["senses"]:
        lines += ["", *wrapped(_heading(sense), width), *_use(sense["example"])]
        if sense["dated"]:
            lines.append(f"  its {'early' if sense['change'] == GAINED else 'late'} uses:")
            lines += (line for use in sense["dated"] for line in _use(use))
    for period in entry["periods"]:
        lines += ["", f"{period['label']}: {period['frequency']:,} occurrences"]
        if period["neighbours"]:
            lines.append(f"  {meta['neighbours']}: {', '.join(period['neighbours'])}")
        lines += (line for use in period["examples"] for line in _use(use))
    return "\n".join(map(printable, lines))


def explanation(row: Row, meaning: Row) -> str:
    """What the score is, and why the word counts as changed or stable."""
    if row["score"] is None or not meaning:
        return ""
    if row["reason"] and row["changed"] is None:
        text = f"Not decided: {row['reason']}. A score below 0 only keeps the screening's order."
        return text + _odds(row)
    text = f"The score is {meaning['score']}."
    if row["noise"] is not None:
        text += f" Chance alone gives a distance of {row['noise']:.3f}."
    if row["changed"] is None:
        return f"{text} This method does not decide here (see change.control.run)."
    verdict = row["verdict"].capitalize()
    if row["reason"] or row["chance"] is not None:
        return f"{text} {': '.join(filter(None, [verdict, row['reason']]))}.{_odds(row)}"
    because = "because" if row["changed"] else "since a word counts as changed only if"
    return f"{text} {verdict}, {because} {meaning['rule']}."


def _odds(row: Row) -> str:
    chance = row["chance"]
    return (
        "" if chance is None else f" The chance that it has gained or lost a sense is {chance:.0%}."
    )


def _heading(sense: Row, width: int = 1000) -> str:
    kind = sense["kind"] != "sense" and f"a {sense['kind']}"
    facts = filter(None, [sense["change"], kind, sense["unlisted"] and "not in the dictionary"])
    label, said = shorten(sense["label"], width, placeholder="…"), ", ".join(facts)
    return f"{sense['sense']}. {label}" + f" ({said})" * bool(said)


def _shares(senses: Sequence[Row]) -> list[str]:
    """Many periods get a bar each, in place of a column."""
    periods = [x["period_label"] for x in senses[0]["shares"]]
    if len(periods) <= _MOST_COLUMNS:
        rows = [
            [_heading(x, _IN_TABLE), *(f"{y['share']:.0%}" for y in x["shares"])] for x in senses
        ]
        totals = [str(sum(x["shares"][n]["uses"] for x in senses)) for n in range(len(periods))]
        return aligned([["", *periods], *rows, ["sampled uses", *totals]]).splitlines()
    steps = len(_BARS) - 1
    bars = ("".join(_BARS[-int(-y["share"] * steps // 1)] for y in x["shares"]) for x in senses)
    return [
        f"{periods[0]} │{bar}│ {periods[-1]}  {_heading(sense, _IN_TABLE)}, from {sense['first']}"
        for sense, bar in zip(senses, bars, strict=True)
    ]


def _use(use: Row) -> list[str]:
    source = ", ".join(filter(None, [use["date"], use["document"]]))
    return [concordance_line(use["text"], use["start"], use["end"]), f"      {source}"]
