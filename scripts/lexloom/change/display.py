"""A ranking, and a word's entry, in a terminal."""

import shutil
from collections.abc import Mapping, Sequence
from typing import Any

from lexloom.terminal.layout import aligned, columns, concordance_line, printable, wrapped

Row = Mapping[str, Any]
_DECISIONS = {True: "changed", False: "stable", None: ""}
_BARS = " ▁▂▃▄▅▆▇█"
_MOST_COLUMNS = 8


def ranking_text(rows: Sequence[Row]) -> str:
    cells = ([f"{x['rank']:4}", x["word"], f"{x['score']:.3f}", _note(x)] for x in rows)
    return "\n".join(columns([["", "word", "score", ""], *cells], right=[0, 2]))


def _note(row: Row) -> str:
    facts = ", ".join(filter(None, [_DECISIONS[row["changed"]], row["flag"]]))
    return ": ".join(filter(None, [facts, row["reason"]]))


def entry_text(entry: Row, meta: Row, meaning: Row) -> str:
    absent = [period["label"] for period in entry["periods"] if not period["frequency"]]
    facts = [f"missing from {' and '.join(absent)}" if absent else "not measured"]
    if entry["rank"]:
        facts = ["rank {rank} of {of}, score {score:.3f}".format(**entry)]
    facts += [_DECISIONS[entry["changed"]], entry["flag"], f"method {entry['method']}"]
    if donor := meta["planted"].get(entry["word"]):
        facts.append(f"planted from '{donor}'")
    lines = [f"{entry['word']} ({'; '.join(filter(None, facts))})"]
    width = max(shutil.get_terminal_size((100, 24)).columns - 1, 40)
    lines += wrapped(explanation(entry, meaning), width)
    if entry["senses"]:
        lines += ["", *_shares(entry["senses"])]
    for sense in entry["senses"]:
        lines += ["", _heading(sense), *_use(sense["example"])]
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
    if row["reason"] and row["chance"] is None:
        return f"Not decided, as {row['reason']}. A score below 0 only keeps the screening's order."
    text = f"The score is {meaning['score']}."
    if row["noise"] is not None:
        text += f" Chance alone gives a distance of {row['noise']:.3f}."
    if row["changed"] is None:
        return f"{text} This method does not decide here (see change.control.run)."
    verdict = _DECISIONS[row["changed"]].capitalize()
    if row["chance"] is not None:
        odds = f"The chance that it has gained or lost a sense is {row['chance']:.0%}."
        return f"{text} {verdict}: {row['reason']}. {odds}"
    because = "because" if row["changed"] else "since a word counts as changed only if"
    return f"{text} {verdict}, {because} {meaning['rule']}."


def _heading(sense: Row) -> str:
    return f"{sense['sense']}. {sense['label']}" + f" ({sense['change']})" * bool(sense["change"])


def _shares(senses: Sequence[Row]) -> list[str]:
    """Many periods get a bar each, in place of a column."""
    periods = [x["period_label"] for x in senses[0]["shares"]]
    if len(periods) <= _MOST_COLUMNS:
        rows = [[_heading(x), *(f"{y['share']:.0%}" for y in x["shares"])] for x in senses]
        totals = [str(sum(x["shares"][n]["uses"] for x in senses)) for n in range(len(periods))]
        return aligned([["", *periods], *rows, ["sampled uses", *totals]]).splitlines()
    steps = len(_BARS) - 1
    bars = ("".join(_BARS[-int(-y["share"] * steps // 1)] for y in x["shares"]) for x in senses)
    return [
        f"{periods[0]} │{bar}│ {periods[-1]}  {_heading(sense)}, from {sense['first']}"
        for sense, bar in zip(senses, bars, strict=True)
    ]


def _use(use: Row) -> list[str]:
    source = ", ".join(filter(None, [use["date"], use["document"]]))
    return [concordance_line(use["text"], use["start"], use["end"]), f"      {source}"]
