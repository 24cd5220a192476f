"""Abbreviations, units, and numbers that are typed against their units."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations

from lexloom.lexicon import lemmas
from lexloom.search.candidates.usage import Candidate, Usage

_UNITS = (
    "foot feet ft", "yard yd", "mile mi", "millimeter millimetre mm", "centimeter centimetre cm",
    "meter metre m", "kilometer kilometre km", "nanometer nanometre nm", "cubic cu",
    "gallon gal", "quart qt", "pint pt", "liter litre l", "milliliter millilitre ml", "ounce oz",
    "pound lb lbs", "gram g", "milligram mg", "kilogram kilo kg", "teaspoon tsp", "tablespoon tbsp",
    "volt v", "watt w", "kilowatt kw", "ampere amp", "horsepower hp", "hertz hz", "kilohertz khz",
    "megahertz mhz", "gigahertz ghz", "decibel db", "calorie cal", "kilobyte kb", "megabyte mb",
    "gigabyte gb", "terabyte tb", "second sec", "millisecond ms", "minute min", "hour hr",
    "year yr", "degree deg", "piece pc pcs", "pack pk", "count ct", "gauge ga", "inch in",
)  # fmt: skip
_FORMS = {form: unit.split() for unit in _UNITS for form in unit.split()}
_PART = re.compile(r"[\d.,]+|\D+")
_OFTEN = 3


def abbreviations(defined: Mapping[str, Mapping[str, int]], usage: Usage) -> Iterator[Candidate]:
    """`defined` counts the long forms that the documents give for each short one."""
    for short, longs in defined.items():
        for long, count in longs.items():
            # "AIDS" would find "aid", and "(2-Pack)" only seems to be a definition.
            if short.isalpha() and len(short) > 1 and not lemmas.is_word(short, usage.language):
                share = count / sum(longs.values())
                # In "36 in. W x 8 in. Height (HD)", one definition among many uses is chance.
                chance = share * min(1, 30 * count / usage.documents(short)) ** 0.5
                yield Candidate(short, long, "abbreviation", chance)
                yield Candidate(long, short, "abbreviation", chance)


def units(usage: Usage) -> Iterator[Candidate]:
    """A short form counts as far as the documents have it after a number."""
    # Alone, a square is a shape or a tool.
    yield from (Candidate(f"square {x}", "sq", "unit", 0.9) for x in _FORMS["ft"] + _FORMS["m"])
    counted = Counter[str]()
    for (number, word), count in usage.neighbours.items():
        counted[word] += count * (number[0].isdigit() or number in ("sq", "cu"))
    share = {x: counted[x] / usage.index.uses[x] for x in _FORMS if x in usage.index.uses}
    for forms in map(str.split, _UNITS):
        for form, other in permutations(forms, 2):
            chance = min(share.get(x, len(x) > 1) if len(x) < 4 else 1 for x in (form, other))
            if chance > 0.3:
                yield Candidate(form, other, "unit", chance)


def measures(usage: Usage) -> Iterator[Candidate]:
    """So that "18v" finds "18 volt", and "2x4" finds "2 x 4"."""
    joined = (
        number + form
        for (number, word), count in usage.neighbours.items()
        if count >= _OFTEN and number[0].isdigit() and len(_PART.findall(number)) == 1
        for form in _FORMS.get(word, ())
        if len(form) < 5 and usage.language == "en"
    )
    for word in dict.fromkeys([*usage.logged, *joined]):
        parts = _PART.findall(word)
        is_unit = word[0].isdigit() and not _FORMS.keys().isdisjoint(parts)
        if 1 < len(parts) < 8 and (is_unit or not usage.documents(word)):
            written = [_as_written(x, usage) for x in parts] if is_unit else parts
            is_found = all(x in usage.stop_words or usage.documents(x) for x in written)
            # Where many documents have it, it may be a name, such as "3M".
            is_name = usage.documents(word) > _OFTEN + usage.meetings(*written[:2])
            if is_found and not is_name:
                apart = usage.index.analyser.as_typed(" ".join(written))
                yield Candidate(word, apart, "unit" if is_unit else "compound", 0.9)


def _as_written(unit: str, usage: Usage) -> str:
    """The documents' commonest form. A single letter is a last resort: "W" is also a width."""
    uses = usage.index.uses
    return max(_FORMS.get(unit, [unit]), key=lambda x: uses.get(x, 0) / (20 if len(x) == 1 else 1))
