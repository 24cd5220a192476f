"""What the sense space reads of a dictionary's sense: its definition, and its examples."""

import re
from collections.abc import Callable
from itertools import islice

from lexloom.contexts.marking import Marked
from lexloom.dictionary.senses import Sense
from lexloom.lexicon import english

_FRAMES = {"noun": ("The ", " is "), "verb": ("To ", " is to ")}
_OTHER_FRAME, _FOREIGN_FRAME = ("It is ", ", that is, "), ("", ": ")
_WORD = re.compile(r"\w+(?:-\w+)*")
_MOST_EXAMPLES, _LONGEST = 3, 300  # the latter in characters


def spans_of(sense: Sense, language: str) -> list[Marked]:
    """The word in a sentence that defines it, the definition there, and the word in examples."""
    before, between = _FRAMES.get(sense.pos, _OTHER_FRAME) if language == "en" else _FOREIGN_FRAME
    opening = before + sense.word + between
    text = f"{opening}{sense.definition[:_LONGEST].rstrip('.')}."
    word, definition = (len(before), len(before + sense.word)), (len(opening), len(text))
    examples = filter(None, (find_word(sense.word.lower(), x, _is_form) for x in sense.examples))
    return [Marked(text, *word), Marked(text, *definition), *islice(examples, _MOST_EXAMPLES)]


def find_word(word: str, text: str, is_form: Callable[[str, str], bool]) -> Marked | None:
    """The first place in an example where a form of each part of `word` stands in turn."""
    parts, words = word.split(), list(_WORD.finditer(text))
    for run in (words[n : n + len(parts)] for n in range(len(words) - len(parts) + 1)):
        if all(is_form(x[0].lower(), part) for x, part in zip(run, parts, strict=True)):
            return Marked(text, run[0].start(), run[-1].end())
    return None


def _is_form(form: str, word: str) -> bool:
    return form.startswith(word[: max(4, len(word) - 2)]) or word in english.bases(form)
