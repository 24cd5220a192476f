"""A word's sampled uses in their senses, after users' edits, and the senses of further uses."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress

import numpy as np

from lexloom.dictionary.linking import Embed, Linker, Listed
from lexloom.sense_space.clustering import Labels
from lexloom.senses.drafting.edits import Edit, marked
from lexloom.senses.drafting.grouping import DROPPED, group
from lexloom.senses.drafting.induction import LEFT_OUT, listed_as, parts_of_speech
from lexloom.senses.sampling.sample import Collocate, Use, Word
from lexloom.vectors.table import Matrix, unit

_IN_A_SENSE = 0.55  # a collocation that is further from every sense is of one that was missed
_SIZE_WEIGHT = 0.02  # of the log of a sense's uses, beside its cosine


class WordSenses:
    def __init__(
        self,
        word: Word,
        vectors: Matrix,
        clusters: Labels,
        edits: Sequence[Edit],
        linker: Linker,
        embed: Embed,
    ) -> None:
        self.word, self.linker, self.embed = word, linker, embed
        is_kept = clusters != LEFT_OUT
        self.uses, self.vectors = list(compress(word.uses, is_kept)), vectors[is_kept]
        self.pos_of_uses = np.array(parts_of_speech(word, self.uses, self.vectors, linker, embed))
        # A use stands for its share of all those that the tagger took for the same.
        tagged = Counter(use.pos[0] for use in word.uses)
        shares = {x: sum(word.parts.get(x, {}).values()) / tagged[x] or 1 for x in tagged}
        self.weights = np.array([shares[use.pos[0]] for use in self.uses])
        is_noun = np.isin(clusters[is_kept], clusters[is_kept][self.pos_of_uses == "noun"])
        kinds = np.where(is_noun, "noun", self.pos_of_uses)  # also where it modifies another
        order = sorted(np.unique(kinds).tolist(), key=lambda x: -self.weights[kinds == x].sum())
        parts = np.array([order.index(pos) for pos in kinds])
        anchored, lines = [(x, embed(x.anchors())) for x in edits], [x.marked for x in self.uses]
        self.grouping = group(clusters[is_kept], self.vectors, anchored, lines, parts)
        self.members = {
            n: self.grouping.senses == n for n in range(1, self.grouping.senses.max() + 1)
        }
        self.pos = {n: order[np.bincount(parts[x]).argmax()] for n, x in self.members.items()}
        self._sampled = dict(
            zip((x.id for x in self.uses), self.grouping.senses.tolist(), strict=True)
        )

    def listed(self, pos: str) -> Listed | None:
        return listed_as(self.word.listed, pos, self.linker, self.embed)

    def of_uses(self, uses: Sequence[Use]) -> list[int]:
        """Of any uses of the word: the nearest, or where users moved them."""
        known = {x.id: self.grouping.moved.get(marked(*x.marked)) for x in uses} | self._sampled
        if unread := [use for use in uses if known[use.id] is None]:
            vectors = self.embed([use.marked for use in unread])
            found = np.array(parts_of_speech(self.word, unread, vectors, self.linker, self.embed))
            for pos in set(found):
                nearest = self._nearest(vectors[found == pos], pos)
                known |= zip((x.id for x in compress(unread, found == pos)), nearest, strict=True)
        return [known[use.id] or DROPPED for use in uses]

    def collocates(self) -> dict[int, list[Collocate]]:
        """By sense. Those of a dropped sense go with it."""
        found = defaultdict(list)
        for pos in sorted(set(self.pos_of_uses)):
            collocates = [x for x in self.word.collocates if x.pos == pos]
            known = dict(self._sampled)
            senses = np.unique(self.grouping.senses[self.pos_of_uses == pos]).tolist()
            if len(senses) > 1 and (unread := [x for x in collocates if x.line not in known]):
                nearest = self._nearest(self.embed([x.window for x in unread]), pos, _IN_A_SENSE)
                known |= zip((x.line for x in unread), nearest, strict=True)
            for collocate in collocates:
                sense = known.get(collocate.line, senses[0])
                found[sense if sense in senses else DROPPED].append(collocate)
        return found

    def _nearest(self, vectors: Matrix, pos: str, least: float = -1) -> list[int]:
        """`DROPPED` for the uses of a dropped sense, or of a part of speech that has no entry."""
        senses = self.grouping.senses
        numbers, sizes = np.unique(senses[self.pos_of_uses == pos], return_counts=True)
        if not len(numbers):
            return [DROPPED] * len(vectors)
        cosines = vectors @ unit(np.array([self.vectors[senses == n].sum(0) for n in numbers])).T
        nearest = numbers[(cosines + _SIZE_WEIGHT * np.log(sizes)).argmax(1)]
        return list(np.where(cosines.max(1) < least, DROPPED, nearest).tolist())
