"""What the writer of a message added: without quotations and signature."""

import re
from collections.abc import Iterator
from itertools import takewhile

from lxml import etree

from lexloom.corpus.formats import plain, web_page
from lexloom.corpus.passages import Task

_END = re.compile(
    r"-- $|-{2,} ?(?:Original Message|Forwarded (?:by|message)|next part|BEGIN PGP SIGNATURE)"
    r"|_{30,}$|From: .*\sSent: ",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNED = re.compile(r"-----BEGIN PGP SIGNED MESSAGE-----|Hash: \w+$")
_DATED = re.compile(r"(?:On|Am|Le|El) .*\d:\d\d")
_ATTRIBUTION = re.compile(r"(?:wrote|writes|schrieb.*|a écrit|escribió)\s?:$")
_SKIPPED = "quoted lines and signatures"
_QUOTED_HTML = (
    "//*[self::blockquote[@type='cite' or @cite or contains(@class, '_quote')]"
    " or contains(@class, 'yahoo_quoted') or contains(@class, 'gmail_signature')"
    " or @class='moz-signature']"
)


def html_paragraphs(markup: str, task: Task) -> Iterator[str]:
    markup = re.sub(r"(?i)</(?:html|body)\s*>", "", markup)  # the tree would end there
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    page = etree.HTML(f"<html>{markup}".encode(errors="replace"), parser)
    for quotation in page.xpath(_QUOTED_HTML):
        task.skipped[_SKIPPED] += 1
        quotation.clear(keep_tail=True)
        quotation.tag = "hr"
    blocks = web_page.paragraphs(etree.tostring(page, method="html", encoding="unicode"))
    for block in takewhile(lambda block: not _END.match(block), blocks):
        if not (_DATED.match(block) and len(block) < 200 and _ATTRIBUTION.search(block)):
            yield block


def paragraphs(text: str, flowing: str | None, task: Task) -> Iterator[str]:
    """With `flowing`, a space at a line's end continues it, and stands for that."""
    lines = _own_lines(text.splitlines(), task)
    if flowing is not None:
        yield from "\n".join(lines).replace(" \n", flowing).split("\n")
        return
    for block in "\n".join(map(str.rstrip, lines)).split("\n\n"):
        own = block.split("\n")
        is_wrapped = 45 < max(map(len, own)) <= 100 or plain.is_wrapped(own)
        yield from plain.unwrap(own) if is_wrapped else own


def _own_lines(lines: list[str], task: Task) -> list[str]:
    own: list[str] = []
    for number, line in enumerate(lines):
        if _END.match("\n".join(lines[number : number + 2]).lstrip(" ")) or (
            line == "--" and len(lines) - number < 8
        ):
            task.skipped[_SKIPPED] += len(lines) - number
            break
        if not line.lstrip(" |").startswith(">"):
            own.append("" if _SIGNED.match(line) else line)
            continue
        task.skipped[_SKIPPED] += 1
        while own and not own[-1].strip():
            own.pop()
        if own and _ATTRIBUTION.search(own[-1].rstrip()[-200:]):
            is_long = len(own) > 1 and own[-2].startswith(("On ", "In article", "Am ", "Le "))
            del own[-1 - is_long :]
        own.append("")
    return own
