"""CEFR-LP (Ashihara et al. 2019): a row for each candidate, with more fields than header names."""

from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_number, read_rows
from lexloom.files.text import Source
from lexloom.substitution.benchmarks import tokenised
from lexloom.substitution.instances import Instance


def read(path: Source) -> list[Instance]:
    instances: dict[str, Instance] = {}
    for row in read_rows(path):
        number, _, index, text, lemma, letter, level, word, word_level, score = map(
            row.cell, range(10)
        )
        if not instances and not number.isdecimal():  # the header
            continue
        tokens, weight, pos = text.split(), as_number(score), tokenised.POS.get(letter)
        if weight is None or not (pos and index.isdecimal() and int(index) < len(tokens)):
            raise LexloomError(
                f"{path}, line {row.line}: expected CEFR-LP's fields: number, context, index, "
                "sentence, target, part of speech, level, candidate, level, score."
            )
        if number not in instances:
            marked = tokenised.join(tokens, tokenised.mend_index(tokens, int(index), lemma, pos))
            instances[number] = Instance(number, "all", *marked, lemma, pos, [], {}, {lemma: level})
        instance = instances[number]
        if word not in instance.candidates:
            instance.candidates.append(word)
        instance.levels[word] = word_level
        if weight:
            instance.gold[word] = weight
    return list(instances.values())
