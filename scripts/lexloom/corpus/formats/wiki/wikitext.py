"""The prose of a wiki page's markup, as a reader sees it.

mwparserfromhell takes minutes over the infoboxes, tables and notes of a small dump. So what nests
is resolved here first, in one pass, and it gets the lines that still have markup.
"""

import re
from collections.abc import Container, Iterator

import mwparserfromhell

from lexloom.corpus.formats.wiki import wiki_templates
from lexloom.corpus.formats.wiki.wikiextractor import tidy
from lexloom.lexicon import lemmas

_NOT_PROSE = re.compile(
    r"<!--|<(ref|math|gallery|timeline|source|syntaxhighlight|pre|score|imagemap|table)\b[^<>]*>",
    re.IGNORECASE,
)
_BRACKET = re.compile(r"(\{\{|\}\}|\[\[|\]\](?!\](?!\]))|\{\||\|\}(?!\}))")
_CLOSERS = {"{{": "}}", "[[": "]]", "{|": "|}"}
_DEEPEST = 40  # as in MediaWiki
_NOT_A_PARAGRAPH = (*"=*#;:|!{}", "__")
_SISTERS = re.compile(
    r":?(?:(?:wik[it]\w*|commons|meta|species|voy|[wsqbnvmcd]):)+(?:[a-z]{2}:)?|:", re.I
)
_OTHER_LANGUAGE = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple):")
_MEDIA = re.compile(r":.*\.(?:jpe?g|png|svg|gif|tiff?|og[gv]|webm|pdf)\s*$", re.IGNORECASE)
_SUFFIXES = ("like", "ward", "wards", "wise", "ship", "hood", "less", "land", "side", "wide")
_LINK_END, _GONE = "\ufdd0", "\ufdd1"


def paragraphs(markup: str, unseen: Container[str], language: str) -> Iterator[str]:
    """Links into the `unseen` namespaces show no text."""
    text = _resolved(_without_notes(markup), unseen)
    text = re.sub(rf"(?<=\w){_GONE}+(?=\w)|<[bB][rR] ?/?>", " ", text).replace(_GONE, "")
    if language == "en":
        text = re.sub(rf"{_LINK_END}([a-z]{{4,}})", _trail, text)
    text = re.sub(r"(?<=\()[ ,;]++(?!\))", "", text.replace(_LINK_END, ""))  # after a pronunciation
    lines = [
        x if not x.startswith(_NOT_A_PARAGRAPH) else "" for x in map(str.strip, text.split("\n"))
    ]
    for line in re.sub(r"(?<=[\w,])\n(?=[a-zà-ÿ])", " ", "\n".join(lines)).split("\n"):
        if line := _without_styles(line):
            is_marked = 0 < len(re.findall("[<[{]", line)) < 200
            yield tidy(mwparserfromhell.parse(line).strip_code() if is_marked else line)


def _without_styles(line: str) -> str:
    """Two apostrophes mark italics and three bold; one more is the text's own."""
    runs = [len(run) for run in re.findall("''+", line)]
    if sum(x > 2 for x in runs) % 2 and sum(x in (2, 5) for x in runs) % 2:
        line = re.sub(r"(?<=\w)'{3}(?!')", "'" * 4, line, count=1)
    return re.sub("''+", lambda run: "'" * (len(run[0]) == 4), line)


def _trail(found: re.Match[str]) -> str:
    """Letters after a link are its ending, "[[keel]]less", or a slip: "[[Fatimid]]treasury"."""
    start, trail = found.start(), found[1]
    last = (found.string[max(start - 30, 0) : start].split() or [""])[-1]
    is_slip = last.istitle() and trail not in _SUFFIXES and lemmas.is_word(trail, "en")
    return f" {trail}" if is_slip and not lemmas.is_known(last + trail, "en") else trail


def _without_notes(markup: str) -> str:
    kept, place, unclosed = [], 0, set()
    while found := _NOT_PROSE.search(markup, place):
        kept.append(markup[place : found.start()])
        place, name = found.end(), found[1] and found[1].lower()
        if name not in unclosed and not found[0].endswith("/>"):
            if end := re.compile(rf"</{name}\s*>" if name else "-->", re.I).search(markup, place):
                place = end.end()
            else:
                unclosed.add(name)
        kept.append(_GONE if name else "")
    return "".join([*kept, markup[place:]])


def _resolved(markup: str, unseen: Container[str]) -> str:
    """Innermost first. What is never closed stays as it is."""
    parts: list[str] = []
    opened: list[tuple[str, int]] = []  # the closer that each awaits, and its place in `parts`
    for part in _BRACKET.split(markup):
        if part in _CLOSERS and len(opened) < _DEEPEST:
            opened.append((_CLOSERS[part], len(parts)))
        elif len(part) == 2 and any(closer == part for closer, _ in opened):
            while (last := opened.pop())[0] != part:
                pass
            inner = "".join(parts[last[1] + 1 :])
            del parts[last[1] :]
            if part == "}}":
                part = wiki_templates.shown(inner) or _GONE
            else:
                part = _link(inner, unseen) if part == "]]" else ""
        parts.append(part)
    return "".join(parts)


def _link(inner: str, unseen: Container[str]) -> str:
    target, _, label = (x.strip() for x in inner.partition("|"))
    prefix, colon, _ = target.partition(":")
    if sister := _SISTERS.match(target):
        target = target[sister.end() :]
    elif (colon and (prefix.strip().lower() in unseen or _MEDIA.search(target[:300]))) or (
        not label and _OTHER_LANGUAGE.match(target)
    ):
        return _GONE
    return (label or target).replace("|", " ") + _LINK_END
