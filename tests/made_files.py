"""Corpus files of several formats, made in memory."""

import io
import tarfile

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{}</teiHeader><text><body>{}</body></text></TEI>'


def words(sentence):
    return [(sentence.text[a:b], lemma, pos) for a, b, lemma, pos in sentence.tags]


def crawl():
    writer = WARCWriter(out := io.BytesIO(), gzip=True)
    for status, kind, body in [
        (
            "200 OK",
            "text/html; charset=koi8-r",
            "<title>Нет</title><p>Да, это так.".encode("koi8-r"),
        ),
        ("404 Not Found", "text/html", b"<p>Not found."),
        ("200 OK", "image/png", b"\x89PNG"),
    ]:
        head = StatusAndHeaders(status, [("Content-Type", kind)], protocol="HTTP/1.1")
        record = writer.create_warc_record(
            "https://example.org/", "response", io.BytesIO(body), len(body), http_headers=head
        )
        writer.write_record(record)
    return out.getvalue()


def tar(members):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size, member.type = (len(content), b"0") if content else (0, tarfile.SYMTYPE)
            archive.addfile(member, io.BytesIO(content))
    return out.getvalue()
