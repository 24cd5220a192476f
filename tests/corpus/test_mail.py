"""E-mail, alone or in an mbox."""

from email.message import EmailMessage

import pytest

HEAD = "From: a@example.org\nTo: b@example.org\n"


@pytest.mark.parametrize(
    "separator", ["From ", "From", "From -", "From - Mon Jan  1 10:00:00 2001"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_mbox_with_any_separator(read, separator, end):
    bodies = ["It rained.", "From London\nwe sailed.", "It cleared."]
    content = "".join(f"{separator}\n{HEAD}\n{body}\n\n" for body in bodies)
    assert read(content.replace("\n", end)) == [body.replace("\n", " ") for body in bodies]


@pytest.mark.parametrize(
    "body",
    [
        "Yes.<blockquote type=cite>Why?<blockquote type=cite>So.</blockquote>Well?</blockquote>No.",
        '<div>Yes.</div><div class="gmail_quote"><div>On Mon, 1 Jan 2001 at 10:00, Ann wrote:</div>'
        '<blockquote class="gmail_quote">Why?</blockquote><div>No.</div>'
        '<blockquote class="gmail_quote">When?</blockquote></div>'
        '<div class="gmail_signature">Bob</div>',
        "<p>Yes.</p><blockquote>No.</blockquote>"
        "<p><b>From:</b> Ann<br><b>Sent:</b> Monday</p><p>Why?",
        "<html><body>Yes.</body></html><html><body><p>No.</p><blockquote type=cite>Why?",
    ],
    ids=["nested", "gmail", "outlook", "two-pages"],
)  # fmt: skip
def test_a_mail_in_html_gives_all_that_its_writer_added(read, body):
    assert read(f"{HEAD}Content-Type: text/html\n\n{body}") == ["Yes.", "No."]


def test_a_mail_gives_one_of_its_alternatives_and_no_attachment(read):
    mail = EmailMessage()
    mail["From"], mail["To"] = "a@example.org", "b@example.org"
    mail.set_content("Żółta łódź stała.", charset="iso-8859-2", cte="base64")
    mail.add_alternative("<p>Żółta <b>łódź</b> stała.</p>", subtype="html")
    mail.add_attachment("Not this.", filename="a.txt")
    assert read(bytes(mail)) == ["Żółta łódź stała."]
    assert read.reader.skipped_parts == {"attachments": 1}
