"""Choose a lemma for each form of a corpus that is not English."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.corpus import store
from lexloom.lexicon.lemmas import need_dictionary
from lexloom.terminal.progress import bar
from lexloom.vocabulary.forms import Forms
from lexloom.vocabulary.lemma_choice import choose_lemmas
from lexloom.vocabulary.lemma_table import write_lemmas


def main(out: Path, sentences: list[Path], *, language: str) -> stage.Facts:
    forms = Forms()
    with bar("Finding lemmas", store.count_sentences(sentences), "sentences") as progress:
        for batch in store.batches(sentences, ["text", "tags"], 16_384):
            if untagged := batch["text"].filter(batch["tags"].is_null()).to_pylist():
                need_dictionary(language)
                forms.add(untagged, language)
            progress.update(len(batch))
    write_lemmas(choose_lemmas(forms, language) if forms.meant or forms.free else (), out)
    return {"forms": len(forms.meant)}


if __name__ == "__main__":
    stage.run(main)
