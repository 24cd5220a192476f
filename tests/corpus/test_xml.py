"""TEI's dates and words, and XML's entities."""

import pytest

from lexloom.change.periods.dates import date_of
from made_files import TEI, words


def test_tei_gives_the_date_of_writing_and_its_own_lemmas(read):
    header = "<publicationStmt><date>2019</date></publicationStmt>"
    header += "<sourceDesc><date when='1784'/></sourceDesc>"
    body = (
        '<p><w lemma="Haus" pos="NN">Häu<lb/>ser</w> <w lemma="stehen" pos="VVFIN">stehen</w></p>'
    )
    assert read(TEI.format(header, body), language="de") == ["Häuser stehen"]
    assert words(read.sentences[0]) == [("Häuser", "Haus", "NOUN"), ("stehen", "stehen", "VERB")]
    assert date_of(read.sentences[0].document) == "1784"


def source(kind, date, inside=""):
    return f"<bibl type='{kind}'><date>{date}</date>{inside}</bibl>"


@pytest.mark.parametrize(
    ("sources", "date"),
    [
        (
            source("digitalSource", 2012)
            + source("printSource", 1910)
            + source("firstEdition", 1857),
            "1857",
        ),
        (source("digital-source", 2012) + source("print-source", 1910), "1910"),
        (source("digitalSource", 2012, source("firstEdition", 1857)), "1857"),
        (
            source(
                "digitalSource", 2012, "<relatedItem><bibl><date>1910</date></bibl></relatedItem>"
            ),
            "1910",
        ),
        (source("digitalSource", 2012), None),
        (source("original", 1605) + source("firstEdition", 1885), "1885"),
        (source("", "May 2012") + source("", "3 June 1857") + source("", 1910), "1857"),
        (
            "<bibl><title>In <date>1066</date></title><date when='1701-02'>1700</date></bibl>",
            "1701-02",
        ),
        ("<bibl><author>Doe (<date>1775</date>)</author><date>1813</date></bibl>", "1813"),
    ],
)
def test_a_novel_has_the_date_of_its_first_edition(read, sources, date):
    read(TEI.format(f"<sourceDesc>{sources}</sourceDesc>", "<p>It rained.</p>"))
    assert date_of(read.sentences[0].document.rpartition("/")[2]) == date


def test_creation_goes_before_the_first_edition(read):
    header = f"<sourceDesc>{source('firstEdition', 1818)}</sourceDesc>"
    read(TEI.format(f"{header}<creation><date when='1803'/></creation>", "<p>It rained.</p>"))
    assert date_of(read.sentences[0].document) == "1803"


def test_xml_reads_no_other_file(read, tmp_path):
    (tmp_path / "other").write_text("Private words.")
    doctype = f'<!DOCTYPE a [<!ENTITY it "It"><!ENTITY x SYSTEM "{tmp_path / "other"}">]>'
    assert read(f"{doctype}<a><p>&it; rained &x;</p></a>") == ["It rained &x;"]
