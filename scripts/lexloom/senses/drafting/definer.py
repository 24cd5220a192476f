"""Drafting definitions with a small instruction-tuned language model."""

import re
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.senses.drafting.tables import Row, span

_EXAMPLES, _SIDE, _MOST_TOKENS = 2, 25, 30  # the second in words


class Definer:
    def __init__(self, folder: Path) -> None:
        import transformers  # slow to import

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        if not transformers.AutoTokenizer.from_pretrained(folder).chat_template:
            raise LexloomError("senses.definer must name a model that was tuned for chat.")
        self._write: Any = transformers.pipeline(
            "text-generation", str(folder), dtype="float32", device="cpu"
        )

    def __call__(self, word: str, sense: Row) -> str:
        pos = sense["pos"] if sense["pos"] in CONTENT else "word"
        uses = map(span, sense["examples"][:_EXAMPLES])
        asked = f'Write a short dictionary definition of the {pos} "{word}" as used here.'
        opening = f"{word} ({pos}):"
        chat = [
            {"role": "user", "content": "\n".join([*(x.near(_SIDE).text for x in uses), asked])},
            {"role": "assistant", "content": opening},
        ]
        (answer,) = self._write(chat, max_new_tokens=_MOST_TOKENS, do_sample=False)
        said = answer["generated_text"][-1]["content"].removeprefix(opening).strip()
        # Its first sentence, or the whole clauses of one that was cut off.
        whole = re.match(r"(.+?)(?:\.(?:\s|$)|\n)", said) or re.match(r"(.+),", said)
        return str(whole[1] if whole else said)
