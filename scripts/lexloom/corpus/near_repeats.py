"""Boilerplate whose copies differ only in their numbers, as a footer with a reference number.

Sentences that are equal but for their numbers share a template. Sizes and dates tell real sentences
and titles apart, so a template is boilerplate only if it has many forms, and either they come about
one to a file or their numbers look like serial numbers.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexloom.files.hashes import text_id

FIELDS = (pa.field("template", pa.int64()), pa.field("has_serial", pa.bool_()))
COLUMNS = ["id", "file", *(field.name for field in FIELDS)]
_NUMBER = r"(?:[A-Z]+[-/])*\w*\d(?:\w|[-/.,:]\w*\d|[-/][A-Z]+\b)*"
_NAME = re.compile(r"\b[^\W\d]+-?\d\d?\b(?![-/.,:]\w)")  # "B12", "IL-2"
_SERIAL = r"(?:\d[A-WYZa-wyz_:-]*){5}|\d{4}/\d"  # 18x30x12 is a size
_FEWEST_FORMS = 5
_FORMS_A_FILE = 1.25


def templates(texts: pa.Array, tokenised: pa.Array) -> list[pa.Array]:
    """The columns `FIELDS`. Only a sentence that has a number and may be dropped has a template."""
    may_vary = pc.and_not(pc.match_substring_regex(texts, r"\d"), tokenised)
    varying = pc.if_else(may_vary, texts, None)
    masked = pc.replace_substring_regex(varying, _NUMBER, "0").to_pylist()
    both = zip(masked, varying.to_pylist(), strict=True)
    ids = [x and text_id(" ".join([x, *_NAME.findall(text)])) for x, text in both]
    return [pa.array(ids, pa.int64()), pc.match_substring_regex(varying, _SERIAL)]


def surplus(sentences: pa.Table) -> pa.Array:
    """From `COLUMNS`, the ids of all forms of boilerplate but each template's lowest."""
    rows = sentences.drop_null()
    # Nearly all templates are rare, and counting distinct values is slow.
    seen, uses = np.unique(rows["template"].to_numpy(), return_counts=True)
    rows = rows.filter(pc.is_in(rows["template"], pa.array(seen[uses >= _FEWEST_FORMS])))
    rows = rows.append_column("serial", pc.if_else(rows["has_serial"], rows["id"], None))
    counted = [(name, "count_distinct") for name in ("id", "file", "serial")]
    groups = rows.group_by("template").aggregate([("id", "min"), *counted])
    forms, files, serials = (groups[f"{name}_{how}"].to_numpy() for name, how in counted)
    is_stamped = (forms <= _FORMS_A_FILE * files) | (2 * serials >= forms)
    groups = groups.filter((forms >= _FEWEST_FORMS) & is_stamped)
    ids = pc.unique(rows["id"].filter(pc.is_in(rows["template"], groups["template"])))
    return ids.filter(pc.invert(pc.is_in(ids, groups["id_min"])))
