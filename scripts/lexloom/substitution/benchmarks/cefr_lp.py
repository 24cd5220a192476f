"""CEFR-LP (Ashihara et al. 2019): a row for each candidate, with more fields than header names."""

from lexloom.files.errors import LexloomError
from lexloom.files.rows import as_number
from lexloom.files.tables import read_rows
from lexloom.files.text import Source
from lexloom.lexicon import inflection
from lexloom.substitution.benchmarks.instances import Instance
from lexloom.substitution.benchmarks.melamud import POS, join


def read(path: Source) -> list[Instance]:
    instances: dict[str, Instance] = {}
    for row in read_rows(path):
        number, _, index, text, lemma, letter, level, word, word_level, score = map(
            row.cell, range(10)
        )
        if not instances and not number.isdecimal():  # the header
            continue
        tokens, weight, pos = text.split(), as_number(score), POS.get(letter)
        if weight is None or not (pos and index.isdecimal() and int(index) < len(tokens)):
            raise LexloomError(
                f"{path}, line {row.line}: expected CEFR-LP's fields: number, context, index, "
                "sentence, target, part of speech, level, candidate, level, score."
            )
        if number not in instances:
            marked = join(tokens, _mended(tokens, int(index), lemma, pos))
            instances[number] = Instance(number, "all", *marked, lemma, pos, [], {}, {lemma: level})
        instance = instances[number]
        if word not in instance.candidates:
            instance.candidates.append(word)
        instance.levels[word] = word_level
        if weight:
            instance.gold[word] = weight
    return list(instances.values())


def _mended(tokens: list[str], index: int, lemma: str, pos: str) -> int:
    """An index that points at punctuation moves to the nearest form of the lemma."""
    if any(map(str.isalnum, tokens[index])):
        return index
    forms = inflection.forms(lemma.lower(), pos)
    places = [n for n, token in enumerate(tokens) if token.lower() in forms]
    return min(places, key=lambda n: abs(n - index), default=index)
