"""Word files and PDFs."""

import io
import textwrap
import zipfile

import docx
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure


@pytest.mark.slow
def test_a_word_file(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "A running head"
    document.add_heading("The mill")
    paragraph = document.add_paragraph("It ground ")
    paragraph.add_run("oats & <b>").bold = True
    paragraph.add_run("arley. It burned.")
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(out := io.BytesIO())
    assert read(out.getvalue()) == [
        "The mill",
        "It ground oats & <b>arley.",
        "It burned.",
        "In a cell.",
    ]


def test_a_word_file_keeps_words_apart_and_counts_its_formulas(read):
    spaces = "http://schemas.openxmlformats.org"
    body = (
        f'<document xmlns="{spaces}/wordprocessingml/2006/main"><body><p><r><t>It</t><cr/></r>'
        "<bdo><fldSimple><r><t>rained</t><ptab/></r></fldSimple></bdo><r><t>hard.</t></r>"
        f'<oMath xmlns="{spaces}/officeDocument/2006/math"><r><t>x</t></r></oMath>'
        "</p></body></document>"
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", body)
    assert read(out.getvalue()) == ["It rained hard."]
    assert read.reader.skipped_parts == {"formulas and embedded files in Word files": 1}


@pytest.mark.slow
def test_a_word_file_with_a_picture(read):
    Figure((1, 1)).savefig(picture := io.BytesIO())
    document = docx.Document()
    document.add_paragraph("The mill burned.").add_run().add_picture(picture)
    document.save(out := io.BytesIO())
    assert read(out.getvalue()) == ["The mill burned."]


def pdf(pages):
    with PdfPages(out := io.BytesIO()) as file:
        for lines in pages:
            figure = Figure((8, 11))
            for number, line in enumerate(lines):
                figure.text(0.1, 0.9 - 0.02 * number, line)
            file.savefig(figure)
    return out.getvalue()


@pytest.mark.slow
def test_a_pdf_gives_sentences_across_lines_and_pages(read):
    texts = [
        f"The team counted the nests on bank {n}x, and marked them on a map." for n in range(6)
    ]
    lines = textwrap.wrap(" ".join(texts), 50)
    lines[:1] = ["Methods", lines[0]]
    pages = [["River survey", *lines[n : n + 3], str(n)] for n in range(0, len(lines), 3)]
    pages[-1][-1:-1] = ["The counts were highest where an extraordi-", "narily wide bank was left."]
    last = "The counts were highest where an extraordinarily wide bank was left."
    assert read(pdf(pages)) == ["Methods", *texts, last]


@pytest.mark.parametrize(
    ("content", "reason"),
    [(lambda: pdf([[]]), "without a text layer"), (lambda: b"%PDF-1.4 x", "damaged")],
)
def test_a_pdf_without_text_is_skipped_with_the_reason(read, content, reason):
    assert read(content()) == []
    assert reason in read.reader.account()
