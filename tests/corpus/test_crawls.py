"""Web archives."""

import gzip
import io

import brotli
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from made_files import crawl


def test_a_crawl_gives_its_pages(read):
    assert read(crawl()) == ["Да, это так."]


PAGE = b"<p>The harbour was quiet, and the boats lay at anchor.</p>"


def served(body, headers):
    writer = WARCWriter(out := io.BytesIO(), gzip=False)
    head = StatusAndHeaders("200 OK", [("Content-Type", "text/html"), *headers], "HTTP/1.1")
    writer.write_record(
        writer.create_warc_record(
            "https://example.org/", "response", io.BytesIO(body), len(body), http_headers=head
        )
    )
    return out.getvalue()


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(
    ("coding", "body"),
    [
        ("gzip", gzip.compress(PAGE)),
        ("BR", brotli.compress(PAGE)),
        ("gzip, br", brotli.compress(gzip.compress(PAGE))),
        *((coding, PAGE) for coding in ("gzip", "br", "zstd", "identity")),  # stored unpacked
    ],
    ids=range(7),
)
def test_a_page_is_unpacked(read, coding, body, is_chunked):
    headers = [("Content-Encoding", coding), *[("Transfer-Encoding", "chunked")] * is_chunked]
    body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body) if is_chunked else body
    assert read(served(body, headers)) == ["The harbour was quiet, and the boats lay at anchor."]


@pytest.mark.parametrize("coding", ["compress", "gzip", "identity"])
def test_a_page_that_stays_binary_is_counted(read, coding):
    packed = brotli.compress(PAGE + str(list(range(500))).encode())
    assert read(served(packed, [("Content-Encoding", coding)])) == []
    assert "errors, redirects or no text: 1." in read.reader.account()


def test_a_page_is_unpacked_only_up_to_the_limit(read, monkeypatch):
    monkeypatch.setattr("lexloom.files.text.LONGEST_LINE", 1000)
    assert read(served(brotli.compress(PAGE * 1000), [("Content-Encoding", "br")])) == []
    assert "more than 1,000 bytes: 1." in read.reader.account()
