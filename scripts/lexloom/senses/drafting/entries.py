"""Putting a word's entry together, but for its neighbours, which depend on all other words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from statistics import mode

from lexloom.contexts.marking import Marked
from lexloom.corpus import documents
from lexloom.dictionary.linking import Linker
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.sense_space.clustering import Labels
from lexloom.senses.drafting import definitions, examples
from lexloom.senses.drafting.edits import EXAMPLE, RENAME, Edit, marked
from lexloom.senses.drafting.grouping import DROPPED
from lexloom.senses.drafting.induction import LEFT_OUT
from lexloom.senses.drafting.senses import WordSenses
from lexloom.senses.drafting.sketch import sketch
from lexloom.senses.drafting.tables import Row
from lexloom.senses.sampling.sample import Phrase, Use, Word

_RARE_FORM = 0.005  # below this share, it is a slip of the writer or of the tagger
_PHRASE_LINES, _PHRASE_WINDOW = 3, 5  # that the model reads; words on each side


def to_read(
    word: Word, clusters: Labels, edits: Sequence[Edit], linker: Linker
) -> Iterator[Marked]:
    """What an entry may embed, beside the uses and the word's senses in the dictionary."""
    yield from (anchor for edit in edits for anchor in edit.anchors())
    yield from (use.marked for use, _ in definitions.defining(word.defining))
    for phrase in (x for x in word.phrases if len(x.listed) > 1):
        yield from (*_windows(phrase), *linker.to_read(phrase.listed))
    if edits or clusters.max() > 0:
        sampled = {use.id for use, x in zip(word.uses, clusters, strict=True) if x != LEFT_OUT}
        yield from (x.window for x in word.collocates if x.line not in sampled)


def _windows(phrase: Phrase) -> list[Marked]:
    return [use.marked.near(_PHRASE_WINDOW) for use in phrase.uses[:_PHRASE_LINES]]


def entry(senses: WordSenses, language: str, files: Sequence[str]) -> Row:
    """`files` are the corpus's. The labels that users gave are in place, and the rest are null."""
    word, rows = senses.word, list(_senses(senses, language, files))
    phrases = [_phrase(phrase, senses, language, files) for phrase in word.phrases]
    return {
        "word": word.word,
        "pos": rows[0]["pos"],
        "frequency": word.frequency,
        "senses": rows,
        "parts": list(_parts(senses, rows, phrases)),
        "phrases": phrases,
        "unseen": _unseen(senses, {row["source"] for row in rows}),
        "forms": word.forms,
    }


def uses(senses: WordSenses, files: Sequence[str]) -> list[Row]:
    """By sense, the most typical first."""
    numbers, cosines = senses.grouping.senses.tolist(), senses.grouping.typicality.tolist()
    rows = (
        {"word": senses.word.word, "id": use.id, "sense": n, "typicality": cosine}
        | place(use, files)
        for use, n, cosine in zip(senses.uses, numbers, cosines, strict=True)
        if n != DROPPED
    )
    return sorted(rows, key=lambda row: (row["sense"], -row["typicality"], row["id"]))


def _named(pos: str, senses: WordSenses) -> str:
    """An unknown part of speech is the vocabulary's, unless other senses have that."""
    return pos if pos in CONTENT or senses.word.pos in senses.pos.values() else senses.word.pos


def _parts(senses: WordSenses, rows: list[Row], phrases: list[Row]) -> Iterator[Row]:
    """Their frequencies are estimates from the sample, unless there is only one."""
    kinds = list(dict.fromkeys(senses.pos.values()))
    is_whole = len(kinds) == 1 and senses.grouping.senses.all()
    for pos in kinds:
        name, counts = _named(pos, senses), Counter(senses.word.parts.get(pos, {}))
        members = [x for x in rows if x["pos"] == name] + [x for x in phrases if x["under"] == name]
        yield {
            "pos": name,
            "frequency": senses.word.frequency
            if is_whole
            else sum(x["frequency"] for x in members),
            "forms": [
                x for x, count in counts.most_common() if count >= _RARE_FORM * counts.total()
            ],
        }


def _senses(senses: WordSenses, language: str, files: Sequence[str]) -> Iterator[Row]:
    collocates, edits = senses.collocates(), senses.grouping.edits
    defined = definitions.of_senses(senses)
    total = senses.weights[senses.grouping.senses != DROPPED].sum()
    for n, rows in senses.members.items():
        lines, frequency = list(compress(senses.uses, rows)), senses.weights[rows].sum()
        company, typicality = sketch(collocates[n], frequency), senses.grouping.typicality[rows]
        beside = {x["word"] for x in company["collocates"]}
        chosen = _chosen(edits[n, EXAMPLE], lines) or examples.best(
            lines, typicality.tolist(), beside, language
        )
        yield {
            "sense": n,
            "pos": _named(senses.pos[n], senses),
            "share": frequency / total,
            "frequency": round(frequency),
            "uses": len(lines),
            "label": edits[n, RENAME][-1].value if edits[n, RENAME] else None,
            **defined[n],
            **company,
            "examples": [place(use, files) for use in chosen],
        }


def _chosen(edits: Sequence[Edit], sampled: Sequence[Use]) -> list[Use]:
    """The examples that users chose. One that has left the sample has no source."""
    lines = dict.fromkeys(edit.anchors()[0] for edit in edits)
    known = {marked(*use.marked): use for use in sampled} if lines else {}
    return [known.get(marked(*line)) or Use("", *line, "", ()) for line in lines]


def _phrase(phrase: Phrase, senses: WordSenses, language: str, files: Sequence[str]) -> Row:
    sense, lines = phrase.listed[0], phrase.uses
    if len(phrase.listed) > 1:
        listed = senses.linker.listed(phrase.listed, senses.embed)
        chances = senses.linker.chances(listed, senses.embed(_windows(phrase)))
        sense = phrase.listed[best := int(chances.sum(0).argmax())]
        lines = list(compress(lines, chances.argmax(1) == best)) or lines
    chosen = examples.best(lines, [1] * len(lines), (), language)[:1]
    named = {"phrase": sense.word, "pos": phrase.pos, "frequency": phrase.frequency}
    usual = mode(use.pos[0] for use in phrase.uses)  # of the headword in it
    named["under"] = _named(usual if usual in senses.pos.values() else senses.pos[1], senses)
    defined = {"definition": sense.definition, "source": sense.id, "draft": False}
    return named | defined | {"examples": [place(use, files) for use in chosen]}


def _unseen(senses: WordSenses, seen: set[str]) -> list[Row]:
    """The dictionary's senses that are the likeliest for no sampled use."""
    for pos in set(senses.pos_of_uses):
        if listed := senses.listed(pos):
            chances = senses.linker.chances(listed, senses.vectors[senses.pos_of_uses == pos])
            seen |= {listed.senses[n].id for n in chances.argmax(1).tolist()}
    unseen = (sense for sense in senses.word.listed if sense.id not in seen)
    return [{"source": x.id, "pos": x.pos, "definition": x.definition} for x in unseen]


def place(use: Use, files: Sequence[str]) -> Row:
    document = use.document and documents.named(use.document, files)
    return {"text": use.text, "start": use.start, "end": use.end, "document": document}
