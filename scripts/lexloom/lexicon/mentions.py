"""Finding a word in a sentence that is known to hold it, in whatever form."""

import re

from lexloom.contexts.marking import Marked
from lexloom.lexicon import inflection
from lexloom.lexicon.parts_of_speech import CONTENT


def find_mention(word: str, pos: str | None, text: str) -> Marked | None:
    """A whole word goes before one inside a compound: "well" before the first of "well-made"."""
    if not (bare := _pattern([word]).search(text)) or "-" in _beside(bare):
        kinds = [pos] if pos else CONTENT
        forms = [form for kind in kinds for form in inflection.forms(word.lower(), kind)]
        found = list(_pattern(forms).finditer(text))
        bare = min(found, key=lambda match: "-" in _beside(match), default=None)
    return Marked(text, *bare.span()) if bare else None


def _pattern(forms: list[str]) -> re.Pattern[str]:
    """Hyphens, spaces and neither are alike: "up-to-date", "up to date", "non-stop", "nonstop"."""
    spellings = ("[- ]?".join(map(re.escape, re.split("[- ]", form))) for form in forms)
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", re.IGNORECASE)


def _beside(match: re.Match[str]) -> str:
    return match.string[match.start() - 1 : match.start()] + match.string[match.end() :][:1]
