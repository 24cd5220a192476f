"""From a paragraph to its sentences: sentencex, mended where it cuts too much or too little."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise

import sentencex

MOST_JOINED = 4  # sentences that one pair of quotes or brackets holds together
_STRETCH = 4000  # characters; sentencex slows down on longer texts with many quotes
_BEFORE_NUMBERS = (
    "abb abs al alg approx art bd c ca cf ch chap chaps col cor def eq eqn eqs fig figs fn "
    "incl kap lem no nos nr op p para pp prop pt ref refs resp sec secs sect sects suppl thm viz "
    "vol vols vs"
)
SHORT_FORMS = frozenset(_BEFORE_NUMBERS.split())
_ANY_LANGUAGE = (
    rf"(?:(?i:{'|'.join(sorted(SHORT_FORMS - {'c'}))})|Tab|Ex|c)\. [\[(§]?"
    r"(?:[A-Z]?\d|(?!I [a-z])[IVX]+\b)|et al\. [\[(a-z]|(?:approx|incl|resp|viz|vs|cf|ca)\. [a-z]"
)
_ORDINAL = r"(?<![.,:-])(?:\d{1,3}|[IVX]{1,5})\. "
_DOTTED_ORDINALS = "bs cs da de et fi fo hbs hr hu is lb lv nb nn no pl sk sl sr tr"
_ARTICLE = (
    r"(?i:d(?:e[rmns]|ie|as)|[ia]m|in|zu[mr]|vom|beim|[ia]ns"
    r"|(?:[msd]?ein|ihr|jed|dies|unser|eur)(?:e[rmns]?)?)"
)
_COUNTED = r"Jahr|Jh\b|Geburtstag|Todestag|Jubiläum|Klasse|Mal\b|Platz|Weltkrieg|Auflage|Stock\b"
_OPENER = r"(?:D(?:e[rmn]|ie|as?|ann|anach|och|ort)|E[rs]|Eine?|Sie|Ich|Wir|I[mn]|A[mn]|Aber|Und)\b"
_NO_END = {
    "de": rf"{_ARTICLE} (?:\d+\. (?:und|bis|oder) )?{_ORDINAL}(?!{_OPENER})"
    rf"|{_ORDINAL}(?:{_COUNTED})",
    "tr": _ORDINAL,  # its sentences end in a verb
    "fr": r"(?:MM?|Mmes?|Mlles?|Mgr|Me|Dr|Pr|Ste?)\. ",
}
# sentencex takes these English words for the short forms of states and the like.
_EVERYDAY = re.compile(
    r"\.(?:(?<=\b(?:me|no)\.)|(?<=\b(?:ar[ckt]|con|fed|ill|mar|[mM]ay|ore)\.)|(?<=\bmiss\.))"
    r"(?= \W?[A-Z][a-z' ])"
)
_PAIRS = dict(zip("([{«‹「『《（【\"'`", ")]}»›」』》）】\"'`", strict=True))
_SIGNS = re.escape("".join([*_PAIRS, *_PAIRS.values()]))
_MARK = re.compile(rf"[{_SIGNS}](?<!\w'(?=\w))|--")
_NUMBERED = re.compile(r"[a-z]|[A-Z]\d|[IVX]+\b")
_ENDS_IN_WORD = re.compile(r"[a-zà-ž]{5}\.")
_WORD = re.compile(r"\w")
_INNER_END = re.compile(rf"[.!?؟।。！？](?:[{_SIGNS}]*+ [^a-z\d]|(?<=[。！？]).)")
_ANY_END = re.compile(r"[.!?؟।] |[。！？]")
_SURE_END = re.compile(r"[.!?。](?:(?<=[a-zа-я]{4}.) (?=[A-ZА-Я][A-Za-zа-я ])|(?<=。)(?=\w))")
# sentencex cuts before any capital, also in ".NET" and "AMAZON.COM".
_IN_NAME = re.compile(r"\.(?:(?=(?:NET|Net|JS)\b)|(?<![^ (A-Z]\.)(?=[A-Z]{2,4}\b))")
_HIDDEN_DOT = "\ufdd0"  # a noncharacter


def split(text: str, language: str) -> list[str]:
    """`text` has single spaces and no other white space."""
    sentences = _split(hidden := _IN_NAME.sub(_HIDDEN_DOT, text), language)
    return sentences if hidden == text else [x.replace(_HIDDEN_DOT, ".") for x in sentences]


def _split(text: str, language: str) -> list[str]:
    sentences: list[str] = []
    if len(text) > _STRETCH:
        pieces = [
            piece
            for part in _stretches(text)
            for piece in (sentencex.segment(language, part) if len(part) <= _STRETCH else [part])
        ]
    else:
        pieces = sentencex.segment(language, text)
    is_calm, is_plain = "?" not in text and "!" not in text, language not in _NO_END
    for piece in map(str.strip, pieces):
        # Four in five start with a capital and have one full stop. This is the quickest test.
        if (
            is_calm
            and piece.find(".") == len(piece) - 1
            and piece[1:2].islower()
            and piece[0].isupper()
            and (is_plain or not sentences or _ENDS_IN_WORD.match(sentences[-1][-6:]))
        ):
            sentences.append(piece)
            continue
        for own in _freed(piece, language) if _may_be_several(piece) else (piece,):
            if sentences and own[:1] == "-" and sentences[-1][-2:] + own[:3] in text[:_STRETCH]:
                sentences[-1] += own  # "J.-C."
            elif sentences and _goes_on(sentences[-1], own, language):
                sentences[-1] += f" {own}"
            elif _WORD.search(own):
                sentences.append(own)
    return sentences


@cache
def _no_end(language: str) -> re.Pattern[str]:
    """Matches across a full stop that ends no sentence."""
    patterns = [_ANY_LANGUAGE, _NO_END.get(language)]
    if language in _DOTTED_ORDINALS.split():
        patterns.append(r"(?:\d+|[IVX]+)\. \0")
    return re.compile(rf"\b(?:{'|'.join(filter(None, patterns))})")


def _goes_on(before: str, after: str, language: str) -> bool:
    if not after or len(before) > _STRETCH:
        return False
    if language == "en" and after[0].isalpha() and not _NUMBERED.match(after):
        return False
    if not before.endswith("."):  # sentencex cuts after "al. [2011]", as after a wiki's note
        return before.endswith("]") and (after[0].islower() or after[0] in ",;")
    left = before[-30:]
    is_cased = before[0].isupper() and after.partition(" ")[0].islower()
    if is_cased and language != "en" and re.search(r"\b\w{1,4}\.$", left):  # a short form
        return True
    rights = (after[:20], "\0") if after[0].islower() else (after[:20],)
    found = (x for right in rights for x in _no_end(language).finditer(f"{left} {right}"))
    return any(x.start() < len(left) < x.end() for x in found)


def _stretches(text: str) -> Iterator[str]:
    """Cut where a sentence surely ends, and if possible outside quotes."""
    start = 0
    while len(text) - start > _STRETCH:
        part = text[start : start + _STRETCH]
        ends = [x.end() for x in _SURE_END.finditer(part, _STRETCH // 2)]
        pairs, _ = _pairs(part) if ends else ([], True)
        outside = (end for end in ends if not _is_inside(end, pairs))
        rough = ends[:1] or [x.end() for x in _ANY_END.finditer(part)][-1:]
        if (length := next(chain(outside, rough), None)) is None:  # no sentence is cut for length
            further = _ANY_END.search(text, start + _STRETCH - 1)
            length = (further.end() if further else len(text)) - start
        yield text[start : (start := start + length)]
    yield text[start:]


def _may_be_several(piece: str) -> bool:
    """Text in lower case shows it only by the number of its stops."""
    return bool(_INNER_END.search(piece)) or len(_ANY_END.findall(piece)) >= MOST_JOINED


def _freed(piece: str, language: str) -> list[str]:
    """sentencex joins all between two marks, however stray they are and however far apart."""
    pairs, is_balanced = _pairs(piece)
    is_few = max(len(x.findall(piece)) for x in (_INNER_END, _ANY_END)) < MOST_JOINED
    sure = (end.end() for end in _SURE_END.finditer(piece))
    bare = _EVERYDAY.sub("!", piece) if language == "en" else piece
    if is_balanced and is_few and bare == piece and all(_is_inside(x, pairs) for x in sure):
        return [piece]
    bare = _MARK.sub(lambda mark: " " * len(mark[0]), bare)
    cuts, start, closings = [], 0, {closing for _, closing in pairs}
    for sentence in map(str.strip, sentencex.segment(language, bare)[:-1]):
        end = start = max(bare.find(sentence, start), start) + len(sentence)
        while end < len(piece) and (bare[end] == " " != piece[end] or end + 1 in closings):
            end += 1  # over the marks that close it
        if sentence and not (end > start and piece[end : end + 2].strip()[:1].islower()):
            cuts.append(end)
    held = set[int]()
    for opening, closing in pairs:
        if len(inside := range(bisect(cuts, opening), bisect(cuts, closing))) < MOST_JOINED:
            held.update(inside)
    edges = [0, *(cut for number, cut in enumerate(cuts) if number not in held), len(piece)]
    return [piece[start:end].strip() for start, end in pairwise(edges)]


def _is_inside(place: int, pairs: list[tuple[int, int]]) -> bool:
    return any(opening < place <= closing for opening, closing in pairs)


def _pairs(text: str) -> tuple[list[tuple[int, int]], bool]:
    """Where marks open and close as a writer would set them; and whether all do."""
    pairs, strays = [], 0
    unclosed: list[tuple[str, int]] = []
    for found in _MARK.finditer(text):
        mark, place = found[0], found.start()
        is_quote, before = _PAIRS.get(mark) == mark, text[place - 1 : place]
        opens = is_quote and before == " " and text[place + 1 : place + 2].isalnum()
        if unclosed and unclosed[-1][0] == mark and not opens:
            pairs.append((unclosed.pop()[1], place))
        elif mark == "'" and text[place + 1 : place + 2].isdigit():  # "the '90s"
            strays += 1
        elif mark in _PAIRS and not (is_quote and (before.isalnum() or before in (".", ","))):
            unclosed.append((_PAIRS[mark], place))
        else:
            strays += 1
    return pairs, not (strays or unclosed)
