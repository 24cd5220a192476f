"""Telling short wrapped texts from those with a sentence a line."""

import textwrap

import pytest

MILL = "The old mill stood by the river for two hundred years, until it burned in a dry summer."
WRAPPED = textwrap.fill(MILL, 60)
LEASE = "The tenant shall keep " + "the house and the barn and the yard and " * 9 + "the wall."


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (f"{WRAPPED}\n\nhttps://example.org/{'mill' * 30}\n", MILL),
        (f"{WRAPPED}\n\nAnn Miller\nThe Mill House\nRiver Lane\nYork\n", MILL),
        (f"It is gone.\nNobody saw it go.\nWe miss it.\n{WRAPPED}\n", MILL),
        (textwrap.fill(LEASE, 30), LEASE),
    ],
    ids=["long-line", "address", "short-lines", "one-sentence"],
)
def test_a_short_wrapped_text_gives_whole_sentences(read, text, sentence):
    assert sentence in read(text)


def test_a_word_is_joined_across_colour_codes(read):
    assert read(MILL.replace("hundred", "hun-\x1b[0m\ndred"), file_format="wrapped") == [MILL]


def test_short_texts_with_a_sentence_a_line_stay_so(read):
    lines = ["The mill", MILL, "It was never built again, as nobody would pay for it.", "The end"]
    assert read("\n".join(lines)) == lines
    lines = ["are you there", "yes, but only for another ten minutes or so", "ok.", "bye", "bye"]
    assert read("\n".join(lines)) == lines
