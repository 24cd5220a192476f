"""What the sense space reads of a dictionary's sense: its definition, and its examples."""

import re
from collections.abc import Iterator

from lexloom.contexts.marking import Marked
from lexloom.dictionary.senses import Sense
from lexloom.lexicon import english

_FRAMES = {"noun": ("The ", " is "), "verb": ("To ", " is to ")}
_OTHER_FRAME, _FOREIGN_FRAME = ("It is ", ", that is, "), ("", ": ")
_WORD = re.compile(r"\w+")
_MOST_EXAMPLES, _LONGEST = 3, 300  # the latter in characters


def spans_of(sense: Sense, language: str) -> list[Marked]:
    """The word in a sentence that defines it, the definition there, and the word in examples."""
    before, between = _FRAMES.get(sense.pos, _OTHER_FRAME) if language == "en" else _FOREIGN_FRAME
    opening = before + sense.word + between
    text = f"{opening}{sense.definition[:_LONGEST].rstrip('.')}."
    word, definition = (len(before), len(before + sense.word)), (len(opening), len(text))
    return [Marked(text, *word), Marked(text, *definition), *_examples(sense)][: 2 + _MOST_EXAMPLES]


def _examples(sense: Sense) -> Iterator[Marked]:
    parts = _WORD.findall(sense.word.lower())
    for text in sense.examples if parts else ():
        words = list(_WORD.finditer(text))
        runs = (words[n : n + len(parts)] for n in range(len(words) - len(parts) + 1))
        if run := next((x for x in runs if all(map(_is_form, x, parts))), None):
            yield Marked(text, run[0].start(), run[-1].end())


def _is_form(found: re.Match[str], word: str) -> bool:
    form = found[0].lower()
    return form.startswith(word[: max(4, len(word) - 2)]) or word in english.bases(form)
